#include "harness/plan/plan.h"

#include <algorithm>

namespace lexgrid {

std::vector<const Step*> links_of(const Cell& cell) {
  std::vector<const Step*> steps;
  steps.reserve(cell.filters.size() + cell.rankers.size() + cell.post_filters.size() + cell.passes.size());
  for (const Steps* chain : {&cell.filters, &cell.rankers, &cell.post_filters}) {
    for (const auto& link : *chain) steps.push_back(link.get());
  }
  return steps;
}

std::vector<const Step*> steps_of(const Plan& plan, const Cell& cell) {
  std::vector<const Step*> steps = links_of(cell);
  for (const std::size_t place : cell.passes) steps.push_back(&plan.passes[place].generator);
  return steps;
}

std::vector<const Input*> inputs_of(const Plan& plan, const Cell& cell) {
  std::vector<const Input*> inputs{cell.dataset.get()};
  for (const std::size_t place : cell.passes) inputs.push_back(plan.passes[place].model.get());
  for (const Step* step : steps_of(plan, cell)) std::ranges::copy(inputs_of(*step), std::back_inserter(inputs));
  return inputs;
}

bool is_at_hand(const Plan& plan, const Cell& cell) {
  return std::ranges::all_of(inputs_of(plan, cell), &Input::is_at_hand) &&
         std::ranges::all_of(cell.training_inputs, &Input::is_at_hand);
}

KeyBuilder filtering_of(const Plan& plan, const Cell& cell) {
  KeyBuilder key("filtered");
  key.add(scoring_version)
      .add(cell.labels.candidates)
      .add(needs_span(cell) ? "with spans" : "")
      .add(cell.passes.size());
  for (const std::size_t pass : cell.passes) key.add(plan.passes[pass].key);
  for (const auto& filter : cell.filters) key.add(filter->key);
  return key;
}

bool has_features(const Cell& cell) {
  return std::ranges::any_of(links_of(cell), [](const Step* link) { return !link->features.empty(); });
}

bool ranks_with_networks(const Plan& plan, const Cell& cell) {
  // A feature may ask a component's own model about the other generators' words.
  const auto can_score = [&](std::size_t place) {
    const Pass& pass = plan.passes[place];
    return pass.generator.runs_network && pass.model->files.empty();
  };
  return std::ranges::any_of(links_of(cell), &Step::runs_network) ||
         (has_features(cell) && std::ranges::any_of(cell.passes, can_score));
}

bool needs_span(const Cell& cell) {
  return std::ranges::any_of(links_of(cell), &Step::needs_span);
}

}  // namespace lexgrid
