#include "harness/plan/plan.h"

#include <algorithm>

#include "strategies/registries.h"

namespace lexgrid {
namespace {

bool asks_generators(const Cell& cell) {
  const auto asks = [](const auto& feature) { return feature.step->component->asks_generators; };
  return std::ranges::any_of(links_of(cell),
                             [&](const Step* link) { return std::ranges::any_of(link->features, asks); });
}

}  // namespace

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

std::set<std::string> lacks_of(const Plan& plan, const Cell& cell) {
  std::set<std::string> sentences;
  for (const Step* step : steps_of(plan, cell)) {
    for (const auto& [resource, sentence] : step->lacks) sentences.insert(sentence);
  }
  return sentences;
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

std::string feature_values_key(const Plan& plan, const Cell& cell, std::size_t place, bool depends_on_pool) {
  const Step& last = *cell.rankers.back();
  const auto& [request, feature] = last.features[place];
  KeyBuilder key("feature values");
  key.add(feature->key).add(request.column ? ':' + *request.column : "").add(cell.dataset->digest);
  if (!depends_on_pool) return key.finish();
  key.add(filtering_of(plan, cell).fields()).add(top_of(*last.component, last.parameters));
  for (const auto& earlier : std::span(cell.rankers).first(cell.rankers.size() - 1)) key.add(earlier->key);
  return key.finish();
}

bool has_features(const Cell& cell) {
  return std::ranges::any_of(links_of(cell), [](const Step* link) { return !link->features.empty(); });
}

bool ranks_with_networks(const Plan& plan, const Cell& cell) {
  const auto can_score = [&](std::size_t place) { return plan.passes[place].scores_with_network; };
  return std::ranges::any_of(links_of(cell), &Step::runs_network) ||
         (asks_generators(cell) && std::ranges::any_of(cell.passes, can_score));
}

std::set<std::string> weights_for_ranking(const Plan& plan, const Cell& cell) {
  std::set<std::string> digests;
  const auto add_resources = [&](const Step& step) {
    for (const auto& [name, input] : step.resources) digests.insert(input->digest);
  };
  for (const Step* link : links_of(cell)) {
    add_resources(*link);
    for (const auto& feature : link->features) add_resources(*feature.step);
  }
  for (const std::size_t place : cell.passes) {
    const Pass& pass = plan.passes[place];
    if (pass.scores_with_network && asks_generators(cell)) digests.insert(pass.weights.begin(), pass.weights.end());
  }
  return digests;
}

bool needs_span(const Cell& cell) {
  return std::ranges::any_of(links_of(cell), &Step::needs_span);
}

}  // namespace lexgrid
