#include "harness/run/training.h"

#include <fmt/ranges.h>

#include "harness/plan/training_sets.h"
#include "harness/run/components.h"
#include "harness/run/outcome.h"
#include "harness/run/pass_runner.h"
#include "strategies/features/scorers/loading.h"
#include "training/trainers.h"

namespace lexgrid {
namespace {

/// Returns nothing for a file that is absent or damaged.
std::optional<TrainedFile> cached_file(const Input& input) {
  try {
    return TrainedFile::read(input.path, input.training->component->name, input.language);
  } catch (const Error&) {
    return std::nullopt;
  }
}

/// Returns the generation of each pass. A masked model that is loaded for them alone is freed after its last.
std::vector<Generation> run_training_passes(const Plan& plan, Runtime& runtime) {
  PassRunner runner(runtime);
  const std::vector<Schedule::Task> tasks = make_schedule(plan, {}).tasks;
  std::set<std::string> kept;
  for (const Cell& cell : plan.cells) kept.merge(weights_for_ranking(plan, cell));
  for (const Schedule::Task& task : tasks) runner.prepare(plan.passes[task.pass]);

  std::vector<Generation> generations(plan.passes.size());
  const Pass* last_computed = nullptr;
  const auto free_model_before = [&](const Pass* next) {
    if (last_computed == nullptr || (next != nullptr && network_of(*next) == network_of(*last_computed))) return;
    if (!kept.contains(last_computed->model->digest)) unload(runtime, last_computed->model->digest);
  };
  for (const Schedule::Task& task : tasks) {
    const Pass& pass = plan.passes[task.pass];
    free_model_before(&pass);
    if (needs_computing(pass, StageCache(runtime.cache()))) last_computed = &pass;
    generations[task.pass] = runner.run(pass, training_task(pass));
  }
  free_model_before(nullptr);
  return generations;
}

TrainedFile train(const Input& input, Runtime& runtime) {
  const Step& step = *input.training;
  ensure_resources(step, runtime);
  // Hours may have passed since the plan digested them, and the key must not describe other files.
  for (const auto& [name, source] : step.resources) require_unchanged(*source);

  const TrainingPlan none;
  const auto& [plan, dropped_rows] = input.training_plan ? *input.training_plan : none;
  const std::vector<Generation> generations = run_training_passes(plan, runtime);
  std::vector<TrainingSet> sets;
  for (const Cell& cell : plan.cells) {
    const DatasetInput& dataset = *cell.dataset;
    sets.push_back({dataset.name, dataset.data, dataset.format.language == input.language, dropped_rows[sets.size()],
                    system_of(plan, cell, runtime)});
    for (const std::size_t pass : cell.passes) sets.back().generations.push_back(&generations[pass]);
  }
  TrainedFile file = trainers().at(step.component->name).make(step.parameters, runtime)->train(sets);
  file.kind = step.component->name;
  file.language = input.language;
  file.write(input.path);
  return file;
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
  if (const auto& failed = step.failed_inputs; !failed.empty())
    throw Error("cannot use {}: {}", failed.front()->description, failed.front()->problem);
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
  TrainingFailures& failures = training_failures(runtime);
  if (const auto failed = failures.find(input.digest); failed != failures.end()) throw Error("{}", failed->second);
  const Stage stage(runtime.reporter(), "training " + input.name);
  runtime.reporter().note("training " + input.name);
  const Outcome<TrainedFile> file([&] { return train(input, runtime); });
  if (const auto& error = file.error()) failures[input.digest] = *error;
  return file.value();
}

TrainingFailures& training_failures(Runtime& runtime) {
  return runtime.shared<TrainingFailures>("training failures");
}

}  // namespace lexgrid
