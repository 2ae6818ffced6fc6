#include "harness/plan/problems.h"

#include "harness/plan/remembered.h"
#include "models/known_scripts.h"

namespace lexgrid {

std::optional<std::string> ProblemFinder::check(const Cell& cell, Plan& plan) {
  std::optional<std::string> first;
  const auto note = [&](const std::string& subject, const std::string& problem, const Location& location = {}) {
    const std::string place = location.file.empty() ? "" : fmt::format("{}: ", location);
    plan.problems.insert(fmt::format("{}cannot use {}: {}", place, subject, problem));
    first = first.value_or(problem);
  };
  const auto note_if_failed = [&](const Input& input) {
    if (input.state == Input::State::failed) note(input.description, input.problem);
  };
  note_if_failed(*cell.dataset);
  for (const std::size_t place : cell.passes) note_if_failed(*plan.passes[place].model);
  const std::vector<const Step*> steps = steps_of(plan, cell);
  for (const Step* step : steps) {
    for (const Input* input : step->failed_inputs) note(input->description, input->problem, step->location);
    if (!step->problem.empty()) note(step->label, step->problem, step->location);
  }
  for (const Step* step : steps) {
    for (const Input* model : step->masked_models) {
      if (const std::string& problem = script_problem(*model, *cell.dataset); !problem.empty())
        note(fmt::format("{} on {}", model->description, cell.dataset->name), problem);
    }
  }
  if (std::set(cell.passes.begin(), cell.passes.end()).size() < cell.passes.size())
    note(cell.labels.model, "the pool has one model with one context twice, which would give it two votes");
  return first;
}

const std::string& ProblemFinder::script_problem(const Input& model, const DatasetInput& dataset) {
  const auto [known, is_new] = script_problems_.try_emplace({&model, &dataset});
  if (!is_new || model.state != Input::State::ready || dataset.state != Input::State::ready) return known->second;
  const std::vector<Instance>& instances = dataset.data.instances;
  const std::string script = main_script(instances);
  const auto key = [&](const std::string& subject) {
    return KeyBuilder("script").add(model.digest).add(subject).finish();
  };
  try {
    if (!script.empty() && !remembered_truth(key(script), [&] { return is_main_script(model.path, script); }))
      remembered_check(key(dataset.instances_digest), [&] { check_script(model.path, instances); });
  } catch (const Error& error) {
    known->second = error.what();
  }
  return known->second;
}

}  // namespace lexgrid
