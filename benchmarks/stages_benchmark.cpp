#include <benchmark/benchmark.h>

#include "datasets/catalogue.h"
#include "harness/run/cell_result.h"
#include "models/masked_model.h"
#include "models/model_folder.h"
#include "models/tokenizers/prompt_encoding.h"
#include "strategies/registries.h"

// Each stage on the sample, with Copy. Items are instances.
namespace lexgrid {
namespace {

constexpr const char* bert = "google-bert/bert-base-uncased";

Dataset sample() {
  Reporter quiet;
  return parse_dataset(sample_text(), "sample", {"en"}, quiet);
}

std::filesystem::path model_folder(const char* name) {
  Reporter quiet;
  const Hub hub = Hub::from_environment();
  const auto cached = cached_model(hub, {name});
  return cached ? *cached : fetch_model(hub, {name}, quiet);
}

std::vector<Prompt> copy_prompts() {
  std::vector<Prompt> prompts;
  for (const Instance& instance : sample().instances) prompts.push_back(masked_sentence(instance, {instance.sentence}));
  return prompts;
}

void count_instances(benchmark::State& state) {
  state.SetItemsProcessed(state.iterations() * std::ssize(sample().instances));
}

void reading(benchmark::State& state) {
  while (state.KeepRunning()) benchmark::DoNotOptimize(sample());
  count_instances(state);
}

void tokenizing(benchmark::State& state, const char* model) {
  const Tokenizer tokenizer = load_tokenizer(model_folder(model));
  const auto prompts = copy_prompts();
  while (state.KeepRunning()) {
    for (const Prompt& prompt : prompts) benchmark::DoNotOptimize(encode_prompt(tokenizer, prompt, 512));
  }
  count_instances(state);
}

/// The argument is the tokens in a batch.
void predicting(benchmark::State& state) {
  Reporter quiet;
  Runtime runtime({.batch_tokens = static_cast<std::size_t>(state.range(0))}, {}, quiet);
  const MaskedModel model(runtime, {bert, model_folder(bert)});
  model.load();
  const auto prompts = copy_prompts();
  while (state.KeepRunning()) benchmark::DoNotOptimize(model.predict(prompts, 100, {}));
  count_instances(state);
}

void ranking_and_judging(benchmark::State& state) {
  const Dataset dataset = sample();
  Reporter quiet;
  Runtime runtime({}, {}, quiet);
  const Generation generation{.proposals =
                                  MaskedModel(runtime, {bert, model_folder(bert)}).predict(copy_prompts(), 20, {})};
  const auto& vote = rankers().at("vote");
  const auto filter = filters().at("whole_words").make({}, runtime);
  const auto ranker = vote.make(Parameters(vote.parameters), runtime);
  const System system{.candidates = 20, .filters = {{"whole_words", filter.get()}}, .rankers = {{ranker.get()}}};
  while (state.KeepRunning()) {
    SharedLists lists;
    benchmark::DoNotOptimize(compute_result(dataset, system, std::array{&generation}, lists));
  }
  count_instances(state);
}

BENCHMARK(reading);
BENCHMARK_CAPTURE(tokenizing, word_piece, bert);
BENCHMARK_CAPTURE(tokenizing, byte_level_bpe, "FacebookAI/roberta-base");
BENCHMARK(predicting)->Arg(1)->Arg(256)->Arg(1024)->UseRealTime()->Unit(benchmark::kMillisecond);
BENCHMARK(ranking_and_judging);

}  // namespace
}  // namespace lexgrid
