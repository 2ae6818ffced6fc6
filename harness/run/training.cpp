#include "harness/run/training.h"

#include <fmt/ranges.h>

#include "core/text.h"
#include "harness/run/learning.h"
#include "strategies/ranking/learning_ranker.h"
#include "training/trainers.h"

namespace lexgrid {
namespace {

/// Empty for one that is absent or damaged.
std::optional<TrainedFile> cached_file(const Input& input) {
  try {
    return TrainedFile::read(input.path, input.training->component->name, input.language);
  } catch (const Error&) {
    return std::nullopt;
  }
}

TrainedFile train(const Step& step, Runtime& runtime) {
  const auto trainer = build(trainers(), step, runtime);
  // Hours may have passed since the plan digested them, and the key must not describe other files.
  for (const auto& [name, source] : step.resources) require_unchanged(*source);
  return trainer->train();
}

}  // namespace

bool needs_training(const Input& input) {
  return input.training && !cached_file(input);
}

std::vector<const Input*> to_train(const Plan& plan, std::span<const std::size_t> cells) {
  std::set<const Input*> seen;
  std::vector<const Input*> inputs;
  for (const std::size_t cell : cells) {
    for (const Input* input : inputs_of(plan, plan.cells[cell])) {
      if (seen.insert(input).second && needs_training(*input)) inputs.push_back(input);
    }
  }
  return inputs;
}

void ensure_resources(const Step& step, Runtime& runtime) {
  for (const Input* source : inputs_of(step)) {
    if (source->state == Input::State::failed) throw Error("cannot use {}: {}", source->description, source->problem);
  }
  // The many steps of a sweep share their files, which are checked once.
  auto& ensured = runtime.shared<std::set<std::string>>("trained files");
  for (const auto& [name, input] : step.resources) {
    if (ensured.contains(input->digest)) continue;
    if (needs_training(*input)) {
      const TrainedFile file = ensure_trained(*input, runtime);
      for (const auto& line : file.report) runtime.reporter().note(fmt::format("  {}", fmt::join(line, ": ")));
    }
    ensured.insert(input->digest);
  }
}

TrainedFile ensure_trained(const Input& input, Runtime& runtime) {
  if (auto cached = cached_file(input)) return std::move(*cached);
  const Step& step = *input.training;
  const Stage stage(runtime.reporter(), "training " + input.name);
  runtime.reporter().note("training " + input.name);
  TrainedFile file = input.lessons ? learn(input, runtime) : train(step, runtime);
  file.kind = step.component->name;
  file.language = input.language;
  file.write(input.path);

  return file;
}

void hand_over_trees(const Step& step, Ranker& ranker) {
  const auto trees = step.resources.find(learned_trees);
  if (trees == step.resources.end()) return;
  dynamic_cast<LearningRanker&>(ranker).take_trees(
      BoostedTrees(TrainedFile::read(trees->second->path, step.component->name).model));
}

}  // namespace lexgrid
