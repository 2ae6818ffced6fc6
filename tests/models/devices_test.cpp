#include <fmt/format.h>

#include "core/error.h"
#include "models/backend_loader.h"
#include "models/batches.h"
#include "models/generation/causal_model.h"
#include "models/generation/text_model.h"
#include "models/masked_model.h"
#include "models/prepared_ahead.h"
#include "tests/support/fixtures.h"
#include "tests/support/program.h"
#include "tests/support/standalone.h"

// Every test here covers each device and precision that the machine has, GPUs included.
namespace lexgrid::test {
namespace {

std::vector<ComputeOptions> every_processor() {
  std::vector<ComputeOptions> all;
  for (const std::string& device : load_backend().devices()) {
    for (const std::string& precision : load_backend().precisions(device))
      all.push_back({.device = device, .precision = precision});
  }
  return all;
}

std::vector<Prompt> sample_prompts(bool injected) {
  std::vector<Prompt> prompts;
  for (const Instance& instance : sample_dataset().instances) {
    prompts.push_back(all_prompts(instance).at(injected ? 0 : prompts.size() % 4));
    if (injected) prompts.back().injection = {instance.target, 1};
  }
  return prompts;
}

/// The mean, over the expected words, of the difference in the logarithm of their probability. Absent words count 1.
double mean_difference(std::span<const Proposal> ours, std::span<const Proposal> expected) {
  double sum = 0;
  double count = 0;
  for (std::size_t i = 0; i < expected.size(); ++i) {
    for (const Candidate& wanted : expected[i].candidates) {
      double nearest = 1;
      for (const Candidate& own : ours[i].candidates) {
        if (own.word == wanted.word)
          nearest =
              std::min(nearest, std::abs(std::log(own.scores.at("probability") / wanted.scores.at("probability"))));
      }
      sum += nearest;
      ++count;
    }
  }
  return sum / count;
}

TEST(Devices, EveryNetworkAgreesWithThePortableKernels) {
  REQUIRE_PYTHON();
  const std::map<std::string, double> tolerances{
      {"fp32", 1e-4}, {"tf32", 0.02}, {"fp16", 0.02}, {"bf16", 0.1}, {"int8", 0.2}};
  for (const std::string name : {"bert", "roberta", "distilbert", "mmbert", "xlnet"}) {
    const auto prompts = sample_prompts(name == "xlnet");
    const auto expected = Standalone<MaskedModel>(tiny_model(name), {"cpu:portable"})->predict(prompts, 5, {});
    for (const ComputeOptions& options : every_processor()) {
      EXPECT_LT(mean_difference(Standalone<MaskedModel>(tiny_model(name), options)->predict(prompts, 50, {}), expected),
                tolerances.at(options.precision))
          << name << " on " << options.device << " in " << options.precision;
    }
  }
}

TEST(Devices, EveryOneWritesTheSameTextInFullPrecision) {
  REQUIRE_PYTHON();
  const std::vector<std::string> sentences{sample_dataset().instances[0].sentence,
                                           sample_dataset().instances[1].sentence};
  for (const char* name : {"bart", "pegasus"}) {
    const auto expected = Standalone<TextModel>(tiny_model(name), {"cpu:portable"})->generate(sentences, "en", 3, 12);
    for (const ComputeOptions& options : every_processor()) {
      const auto written = Standalone<TextModel>(tiny_model(name), options)->generate(sentences, "en", 3, 12);
      ASSERT_EQ(written.at(1).size(), expected.at(1).size());
      if (options.precision == full_precision) {
        EXPECT_EQ(written[1][0].text, expected[1][0].text) << options.device;
      }
    }
  }
}

TEST(Devices, EveryOneGivesACausalModelsScores) {
  REQUIRE_PYTHON();
  // These are shares of a word's score, since its pieces add up their errors.
  const std::map<std::string, double> tolerances{
      {"fp32", 1e-5}, {"tf32", 0.005}, {"fp16", 0.005}, {"bf16", 0.02}, {"int8", 0.04}};
  const Prompt prompt{.before_slot = sample_dataset().instances.front().sentence + ' '};
  const std::vector<std::string> words{"the", "big", "bigger", "very big", "unfathomable"};
  for (const char* name : {"llama2", "llama3", "mistral", "qwen2", "qwen3"}) {
    const auto scores = [&](const ComputeOptions& options) {
      return Standalone<CausalModel>(tiny_model(name), options)->score(prompt, words).log_probabilities;
    };
    const auto expected = scores({"cpu:portable"});
    const auto in_int8 = scores({.device = "cpu:portable", .precision = "int8"});
    for (const ComputeOptions& options : every_processor()) {
      const auto found = scores(options);
      for (std::size_t word = 0; word < words.size(); ++word) {
        EXPECT_NEAR(found.at(word) / expected.at(word), 1, tolerances.at(options.precision))
            << name << " on " << options.device << " in " << options.precision;
      }
      EXPECT_TRUE(options.precision != "int8" || found == in_int8) << name << " on " << options.device;
    }
  }
}

TEST(Devices, OnTheCpuAResultNeverDependsOnItsBatch) {
  REQUIRE_PYTHON();
  const auto prompts = sample_prompts(false);
  for (const char* precision : {"fp32", "int8"}) {
    const auto alone = Standalone<MaskedModel>(tiny_model("bert"), {"cpu", 1, 1, precision})->predict(prompts, 20, {});
    EXPECT_TRUE(Standalone<MaskedModel>(tiny_model("bert"), {"cpu", 3, 4096, precision})->predict(prompts, 20, {}) ==
                alone)
        << precision;
  }
}

TEST(Devices, Int8GivesTheSameBitsWithEveryInstructionSet) {
  REQUIRE_PYTHON();
  for (const std::string name : {"bert", "roberta", "distilbert", "mmbert", "xlnet"}) {
    const auto prompts = sample_prompts(name == "xlnet");
    const auto predict = [&](const std::string& device) {
      return Standalone<MaskedModel>(tiny_model(name), {.device = device, .precision = "int8"})
          ->predict(prompts, 20, {});
    };
    const auto expected = predict("cpu:portable");
    for (const ComputeOptions& options : every_processor())
      EXPECT_TRUE(options.precision != "int8" || predict(options.device) == expected)
          << name << " on " << options.device;
  }
}

TEST(Devices, TheTokenBudgetHalvesUntilABatchFits) {
  const std::vector sequences(20, MaskedSequence{std::vector<TokenId>(10)});
  TokenBudget budget(1000);
  std::vector<std::size_t> sizes;
  budget.for_each_batch(sequences, [&](std::span<const MaskedSequence> batch, auto /*places*/) {
    if (batch.size() > 6) throw OutOfMemory("full");
    sizes.push_back(batch.size());
  });
  EXPECT_THAT(sizes, ElementsAre(5, 5, 5, 5));
  EXPECT_EQ(error_of([&] { budget.for_each_batch(sequences, [](auto&&...) { throw OutOfMemory("full"); }); }), "full");
}

TEST(Devices, BatchesAreSortedByLengthAndPaddingAddsAQuarterAtMost) {
  std::vector<MaskedSequence> sequences;
  for (const std::size_t length : {10, 60, 12, 10, 11, 200}) sequences.push_back({std::vector<TokenId>(length)});
  std::vector<std::vector<std::size_t>> batches;
  TokenBudget(100).for_each_batch(sequences, [&](std::span<const MaskedSequence> batch, auto places) {
    batches.emplace_back(places.begin(), places.end());
    for (std::size_t i = 0; i < batch.size(); ++i) EXPECT_EQ(batch[i].ids, sequences[places[i]].ids);
  });
  EXPECT_THAT(batches, ElementsAre(ElementsAre(5), ElementsAre(1, 2), ElementsAre(4, 0, 3)));
}

TEST(Devices, LaterValuesArePreparedWhileAnEarlierOneIsInUse) {
  const std::vector<std::size_t> order{2, 0, 1};
  std::promise<void> first_is_in_use;
  const PreparedAhead<std::size_t> tens(order, [&](std::size_t place) {
    if (place == 0) first_is_in_use.get_future().wait();
    if (place == 1) throw Error("no tokens");
    return 10 * place;
  });
  EXPECT_EQ(tens[2], 20);
  first_is_in_use.set_value();
  EXPECT_EQ(tens[0], 0);
  EXPECT_EQ(error_of([&] { tens[1]; }), "no tokens");
}

TEST(FullDevices, TheScriptForGpusPassesOnTheCodeThatTheyRunWithEitherPyTorch) {
  const fs::path toolchain = source_folder() / ".toolchain";
  for (const char* name : {"python", "oldest-torch"}) {
    const fs::path python = toolchain / name / "bin/python3";
    REQUIRE(fs::exists(python), fmt::format("the conda toolchain's environment {}", name));
    const Finished checked = shell(fmt::format(
        "PATH={0}:$PATH CXX={0}/x86_64-conda-linux-gnu-g++ {1} {2} --device cpu:torch --sentences 2 --build {3}",
        shell_word(toolchain / "cpp/bin"), shell_word(python), shell_word(source_folder() / "tools/check_device.py"),
        shell_word(source_folder() / "build/device_check" / name)));
    EXPECT_EQ(checked.status, 0) << checked.output << checked.errors;
  }
}

}  // namespace
}  // namespace lexgrid::test
