#include <nlohmann/json.hpp>

#include "models/masked_model.h"
#include "models/model_folder.h"
#include "tests/models/tokenizer_cases.h"
#include "tests/support/program.h"
#include "tests/support/standalone.h"

namespace lexgrid::test {
namespace {

class Shards : public testing::Test {
 protected:
  void SetUp() override {
    REQUIRE_PYTHON();
    workspace.copy_model(tiny_model("bert"), "model");
    fs::remove(folder / safetensors_file);
  }

  std::string error() const {
    return error_of([&] { check_model_folder(folder); });
  }

  void expect_the_whole_models_words() const {
    const auto prompts = all_prompts(sample_dataset().instances.front());
    EXPECT_TRUE(Standalone<MaskedModel>(folder)->predict(prompts, 50, {}) ==
                Standalone<MaskedModel>(tiny_model("bert"))->predict(prompts, 50, {}));
  }

  Workspace workspace;
  fs::path folder = workspace / "model";
};

TEST_F(Shards, GiveWhatOneFileGivesAndAreNamedWhereTheyAreCutOffOrMissing) {
  const std::vector<std::string> shards =
      ask_tokenizer_reference("write_shards", {{"source", tiny_model("bert")}, {"folder", folder}});
  ASSERT_GT(shards.size(), 2);
  std::vector<std::string> files{config_file, tokenizer_config_file, tokenizer_file, safetensors_index_file};
  files.insert(files.end(), shards.begin(), shards.end());
  EXPECT_EQ(model_files(folder), files);
  expect_the_whole_models_words();

  fs::resize_file(folder / shards[1], fs::file_size(folder / shards[1]) - 1);
  EXPECT_THAT(error(), HasSubstr(shards[1] + " is cut off"));
  fs::remove(folder / shards[1]);
  EXPECT_THAT(error(), HasSubstr("lacks " + shards[1]));
}

TEST_F(Shards, MayBePickles) {
  const std::string split = R"(
import json, sys, torch
state = torch.load(sys.argv[1])
shards = {name: f"part-{place % 2}.bin" for place, name in enumerate(state)}
for shard in set(shards.values()):
    torch.save({name: state[name] for name in state if shards[name] == shard}, f"{sys.argv[2]}/{shard}")
print(json.dumps({"weight_map": shards}))
)";
  const Finished python = shell(shell_word(python_program()) + " -c " + shell_word(split) + ' ' +
                                shell_word(tiny_model("bert-zip") / torch_file) + ' ' + shell_word(folder));
  ASSERT_EQ(python.status, 0) << python.errors;
  workspace.write(folder / torch_index_file, python.output);
  expect_the_whole_models_words();
}

TEST_F(Shards, AnIndexMustListPlainFiles) {
  for (const char* name : {"../model.safetensors", "/model.safetensors", "a/b", "..", "", "a?b"}) {
    workspace.write(folder / safetensors_index_file, nlohmann::json{{"weight_map", {{"a", name}}}}.dump());
    EXPECT_THAT(error(), HasSubstr("a shard must be a file beside it")) << name;
    EXPECT_EQ(model_files(folder).back(), safetensors_index_file);
  }
  for (const char* index : {"{", "{}", R"({"weight_map": {}})"}) {
    workspace.write(folder / safetensors_index_file, index);
    EXPECT_THAT(error(), HasSubstr("model.safetensors.index.json is damaged")) << index;
  }
}

}  // namespace
}  // namespace lexgrid::test
