#include "models/model_memory.h"

#include <nlohmann/json.hpp>

#include "models/checkpoints/encoder_config.h"
#include "models/checkpoints/text_config.h"
#include "models/model_folder.h"
#include "tests/support/fixtures.h"
#include "tests/support/program.h"

namespace lexgrid::test {
namespace {

TEST(ModelMemory, TheCountsAreThoseOfTheCheckpoints) {
  const fs::path encoder = hub_model("answerdotai/ModernBERT-base");
  const fs::path decoder = hub_model("HuggingFaceTB/SmolLM2-135M-Instruct");
  REQUIRE(!encoder.empty(), "ModernBERT-base");
  REQUIRE(!decoder.empty(), "SmolLM2-135M-Instruct");
  const auto size_of = [](const fs::path& folder) {
    return static_cast<double>(fs::file_size(folder / safetensors_file));
  };
  const EncoderConfig config = read_encoder_config(encoder / config_file);
  EXPECT_NEAR(weights_of(config, 0, 1000).bytes_in("fp32") / size_of(encoder), 1, 0.01);
  EXPECT_EQ(weights_of(config, 0, 5).bytes_in("int8") + weights_of(config, 5, 1000).bytes_in("int8"),
            weights_of(config, 0, 22).bytes_in("int8"));
  // This checkpoint is in bf16.
  EXPECT_NEAR(weights_of(read_text_config(decoder / config_file)).bytes_in("fp32") / size_of(decoder), 2, 0.01);
}

TEST(ModelMemory, ARefusalNamesThePrecisionsThatWouldFit) {
  const std::vector<std::string> precisions{"fp32", "bf16", "int8"};
  const auto refusal = [&](std::uint64_t gigabytes) {
    return error_of([&] { require_room("big", {7e9, 1e9}, {"cpu", "fp32"}, gigabytes * 1'000'000'000, precisions); });
  };
  EXPECT_EQ(refusal(33), "(nothing was thrown)");
  EXPECT_EQ(refusal(20),
            "big needs 32.3 GB in fp32, and cpu has 20.0 GB free; it would fit with 'precision: bf16' (18.3 GB)");
  EXPECT_THAT(refusal(30), HasSubstr("'precision: bf16' (18.3 GB) or 'precision: int8' (25.3 GB)"));
  EXPECT_THAT(refusal(10), HasSubstr("no precision would fit"));
}

TEST(ModelMemory, AModelIsRefusedBeforeAnyWeightIsRead) {
  REQUIRE_PYTHON();
  const Workspace workspace;
  workspace.copy_model(tiny_model("llama3"), "model");
  auto config = nlohmann::json::parse(contents_of(workspace / "model/config.json"));
  config["intermediate_size"] = 2'000'000'000;
  config["num_hidden_layers"] = 1000;
  workspace.write("model/config.json", config.dump());
  workspace.write("e.yaml", "grid: {dataset: sample, model: ./model, context: {template: {text: '{before}{mask}'}}}");
  const Finished finished = workspace.lexgrid("run e.yaml");
  EXPECT_NE(finished.status, 0);
  EXPECT_THAT(finished.errors,
              AllOf(HasSubstr("./model needs 768000.3 GB in fp32"), HasSubstr("no precision would fit")));
}

}  // namespace
}  // namespace lexgrid::test
