#include <ranges>

#include <dlfcn.h>

#include "core/error.h"
#include "core/text.h"
#include "models/backend_loader.h"
#include "models/masked_model.h"
#include "models/model_store.h"
#include "models/networks/architectures/architectures.h"
#include "strategies/context/context_strategy.h"
#include "tests/probe/operator_probe.h"
#include "tests/support/fixtures.h"
#include "tests/support/standalone.h"

// The device cpu:torch runs the code that a GPU runs. Each operator there is a kernel to start, and each copy to or
// from the host may leave it idle.
namespace lexgrid::test {
namespace {

using Calls = std::vector<std::string>;
using TinyModels = std::map<std::string, std::string>;

/// The tiny model of each type.
TinyModels masked_types() {
  return {{"bert", "bert"},         {"camembert", "camembert"}, {"distilbert", "distilbert"},
          {"modernbert", "mmbert"}, {"roberta", "roberta"},     {"xlm-roberta", "xlm-roberta-bf16"},
          {"xlnet", "xlnet"}};
}

TinyModels text_types() {
  return {{"bart", "bart"},       {"llama", "llama3"}, {"m2m_100", "nllb"}, {"mistral", "mistral"},
          {"pegasus", "pegasus"}, {"qwen2", "qwen2"},  {"qwen3", "qwen3"}};
}

const OperatorProbe& operator_probe() {
  load_backend();
  void* const module = dlopen("liboperator_probe.so", RTLD_LAZY);
  if (module == nullptr) throw Error("{}", dlerror());
  return *reinterpret_cast<const OperatorProbe* (*)()>(dlsym(module, "lexgrid_operator_probe"))();
}

bool is_attention(const std::string& call) {
  return call.find("attention") != std::string::npos;
}

/// The calls from the first layer's attention up to the last layer's, which take in every step of a layer.
Calls within_layers(const Calls& calls) {
  const auto first = std::ranges::find_if(calls, is_attention);
  if (first == calls.end()) return {};
  return {first, std::ranges::find_if(calls | std::views::reverse, is_attention).base()};
}

/// Sequences of different lengths, all beyond the tiny models' windows, with targets of one to three pieces.
std::vector<MaskedSequence> made_up_batch(std::size_t count, bool has_targets = false) {
  Random random(count);
  std::vector<MaskedSequence> batch(count);
  for (std::size_t i = 0; i < count; ++i) {
    batch[i] = {.ids = std::vector<TokenId>(30 - i), .second_segment = 9, .mask = 1 + i, .temperature = 1};
    for (TokenId& id : batch[i].ids) id = static_cast<TokenId>(5 + random.below(50));
    if (has_targets) batch[i].target.assign(1 + i % 3, batch[i].ids.front());
  }
  return batch;
}

/// A precision, and whether libtorch has attention on packed sequences.
class GpuPath : public testing::TestWithParam<std::tuple<const char*, bool>> {
 protected:
  void SetUp() override {
    REQUIRE_PYTHON();
    if (is_packed()) lent_ = operator_probe().lend_packed_attention({});
  }

  static bool is_packed() { return std::get<1>(GetParam()); }
  static std::string precision() { return std::get<0>(GetParam()); }

  std::shared_ptr<LoadedMaskedModel> masked(const std::string& name, bool on_kernels = false) {
    return ModelStore().masked_model(on_kernels ? portable_ : runtime_, {name, tiny_model(name)});
  }
  std::shared_ptr<LoadedTextModel> writer(const std::string& name) {
    return ModelStore().text_model(runtime_, {name, tiny_model(name)});
  }

  /// The operators of each call that a masked network takes.
  static std::vector<Calls> calls_of(const LoadedMaskedModel& model, std::size_t sequences) {
    const MaskedNetwork& network = *model.network;
    const auto batch = made_up_batch(sequences);
    const std::vector<std::int64_t> words(model.config.vocabulary, 7);
    const std::vector<TokenId> asked{5, 6};
    std::vector<float> slots;
    std::vector<std::function<void()>> uses{
        [&] { network.predict(batch, 5, {}); }, [&] { network.predict(made_up_batch(sequences, true), 5, words); },
        [&] { network.log_probabilities(batch, std::vector(sequences, asked)); },
        [&] { slots = network.distributions(batch); }, [&] { network.look_up(slots, asked); }};
    if (model.config.query_stream.empty()) uses.emplace_back([&] { network.hidden_states(batch, 1, 2); });
    return calls_of_each(uses);
  }

  /// Likewise for a network that writes. It reads each sequence, and then one token more.
  static std::vector<Calls> calls_of(const LoadedTextModel& model, std::size_t sequences) {
    std::vector<std::vector<TokenId>> sources;
    std::vector<Decoder::Node> prompts;
    std::vector<Decoder::Node> steps;
    for (const MaskedSequence& sequence : made_up_batch(sequences)) {
      for (std::size_t i = 0; i < sequence.ids.size(); ++i)
        prompts.push_back({sources.size(), i == 0 ? -1 : std::ssize(prompts) - 1, sequence.ids[i], i % 7 == 0});
      steps.push_back({sources.size(), std::ssize(prompts) - 1, 5});
      sources.push_back(sequence.ids);
    }
    const std::vector<std::uint8_t> all(model.config.vocabulary, 1);
    std::unique_ptr<Decoder> decoder;
    std::unique_ptr<NextTokens> next;
    return calls_of_each({[&] { decoder = model.network->start(sources); }, [&] { decoder->extend(prompts); },
                          [&] { next = decoder->extend(steps); }, [&] { next->likeliest(5, all); },
                          [&] { next->look_up(std::vector(sequences, NextTokens::Cell{1, 5})); },
                          [&] { next->any_of(all); }});
  }

  static void expect_lean(const auto& model, const std::string& type) {
    const std::vector<Calls> few = calls_of(model, 3);
    EXPECT_EQ(calls_of(model, 12), few) << type;
    EXPECT_THAT(within_layers(few[1]), testing::Contains("aten::linear")) << type;
    const auto is_cast_or_copy = testing::ContainsRegex("::(to|_to_copy|type_as|item|is_nonzero|nonzero)(\\.|$)");
    for (const Calls& calls : few) EXPECT_THAT(within_layers(calls), Not(testing::Contains(is_cast_or_copy))) << type;
    // The pattern does find the copies before and after the layers.
    EXPECT_THAT(few[1], testing::Contains(is_cast_or_copy)) << type;
  }

 private:
  static std::vector<Calls> calls_of_each(const std::vector<std::function<void()>>& uses) {
    std::vector<Calls> calls(uses.size());
    for (std::size_t i = 0; i < uses.size(); ++i) calls[i] = operator_probe().calls_of(uses[i]);
    return calls;
  }

  Reporter quiet_;
  Runtime runtime_{{.device = "cpu:torch", .precision = precision()}, {}, quiet_};
  Runtime portable_{{.device = "cpu:portable"}, {}, quiet_};
  std::shared_ptr<void> lent_;
};

TEST_P(GpuPath, ABatchCallsTheSameOperatorsAtAnySizeAndNoLayerCastsOrCopies) {
  for (const auto& [type, name] : masked_types()) expect_lean(*masked(name), type);
  for (const auto& [type, name] : text_types()) expect_lean(*writer(name), type);
}

TEST_P(GpuPath, AnEncoderAttendsToPackedSequencesOrElseIsPaddedOnce) {
  const bool has_flash = is_packed() && precision() != "fp32";
  const char* padded = "aten::scaled_dot_product_attention";
  const char* packed = has_flash ? "aten::_flash_attention_forward" : "aten::_efficient_attention_forward";
  Calls of_bert = calls_of(*masked("bert"), 12).front();
  std::erase_if(of_bert, std::not_fn(is_attention));
  EXPECT_EQ(of_bert, Calls(2, is_packed() ? packed : padded));

  // Of its four layers, the second and the third have a window, which of the packed kernels only flash can take.
  const Calls all = within_layers(calls_of(*masked("mmbert"), 12).front());
  const auto second = std::find_if(all.begin() + 1, all.end(), is_attention);
  const auto third = std::find_if(second + 1, all.end(), is_attention);
  EXPECT_EQ(*third, has_flash ? packed : padded);
  EXPECT_EQ(std::count(second, third, "aten::index_select"), 0);
}

TEST_P(GpuPath, EachSequenceOfABatchGetsWhatItGetsAloneFromTheKernels) {
  const std::map<std::string, float> tolerances{{"fp32", 1e-4F}, {"fp16", 0.03F}, {"bf16", 0.25F}};
  const std::vector<TokenId> asked{5, 17, 40};
  for (const auto& [type, name] : masked_types()) {
    auto batch = made_up_batch(12);
    batch.push_back({.ids = {5, 6, 7}, .second_segment = 3, .mask = 1});
    const auto alone = masked(name, true);
    std::vector<float> expected;
    for (const MaskedSequence& sequence : batch)
      std::ranges::copy(alone->network->log_probabilities({&sequence, 1}, {&asked, 1}), std::back_inserter(expected));
    EXPECT_THAT(masked(name)->network->log_probabilities(batch, std::vector(batch.size(), asked)),
                testing::Pointwise(testing::FloatNear(tolerances.at(precision())), expected))
        << type;
  }
}

INSTANTIATE_TEST_SUITE_P(Devices, GpuPath, testing::Combine(testing::Values("fp32", "bf16", "fp16"), testing::Bool()));

TEST(Devices, TheTestsOfTheGpuPathNameEveryModelType) {
  std::set<std::string> untested;
  for (const ModelKind kind : {ModelKind::masked, ModelKind::causal, ModelKind::seq2seq}) {
    std::string listed = model_types(kind);
    std::erase(listed, ',');
    for (const std::string_view type : split_at_spaces(listed)) untested.emplace(type);
  }
  std::erase_if(untested,
                [](const auto& type) { return masked_types().contains(type) || text_types().contains(type); });
  EXPECT_THAT(untested, ElementsAre("and"));
}

TEST(Devices, EachWayInWhichAGpuRunsOutOfMemoryHalvesTheBatch) {
  REQUIRE_PYTHON();
  std::vector<Prompt> prompts;
  for (const Instance& instance : sample_dataset().instances) prompts.push_back(masked_sentence(instance, {}));
  const auto best_words = [&](const OperatorProbe::Failure& failure) {
    const auto lent = operator_probe().lend_packed_attention(failure);
    std::vector<std::string> words;
    for (const Proposal& proposal : Standalone<MaskedModel>(tiny_model("bert"), {"cpu:torch"})->predict(prompts, 1, {}))
      words.push_back(proposal.candidates.at(0).word);
    return words;
  };
  const auto expected = best_words({});
  for (const char* message : {"CUDA error: out of memory", "cuDNN error: CUDNN_STATUS_ALLOC_FAILED",
                              "CUDA error: CUBLAS_STATUS_ALLOC_FAILED when calling `cublasCreate(handle)`"})
    EXPECT_EQ(best_words({message, 150}), expected) << message;
  EXPECT_THAT(error_of([&] { best_words({"CUDA error: an illegal memory access was encountered", 150}); }),
              HasSubstr("illegal"));
}

}  // namespace
}  // namespace lexgrid::test
