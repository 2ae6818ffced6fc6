#include "harness/run/components.h"

#include <algorithm>
#include <map>
#include <set>

#include "harness/plan/training_sets.h"
#include "harness/run/outcome.h"
#include "harness/run/training.h"
#include "strategies/registries.h"

namespace lexgrid {
namespace {

/// Returns what `make` gave on the first call for this kind and step. The user hears of each cause of failure once.
template <typename Interface, typename Make>
Interface& built_once(const std::string& kind, const Step& step, Runtime& runtime, const Make& make) {
  auto& built = runtime.shared<std::map<std::string, Outcome<std::unique_ptr<Interface>>>>("built " + kind);
  if (const auto known = built.find(step.key); known != built.end()) return *known->second.value();
  Outcome<std::unique_ptr<Interface>> made([&] {
    ensure_resources(step, runtime);
    return make();
  });
  if (const auto& error = made.error();
      error && runtime.shared<std::set<std::string>>("reported failures").insert(*error).second)
    runtime.reporter().warn(fmt::format("cannot use {}: {}", step.label, *error));
  return *built.emplace(step.key, std::move(made)).first->second.value();
}

template <typename Interface>
Interface& component_of(const Registry<Interface>& registry, const Step& step, Runtime& runtime) {
  return built_once<Interface>(registry.kind, step, runtime, [&] {
    return registry.at(step.component->name).make(step.parameters, runtime.at_precision(step.precision));
  });
}

/// A feature may read its owner's resources, so those must have been trained.
std::vector<UsedFeature> features_of(const Step& owner, Runtime& runtime) {
  std::vector<UsedFeature> used;
  used.reserve(owner.features.size());
  for (const auto& [request, step] : owner.features)
    used.push_back({request, &component_of(features(), *step, runtime)});
  return used;
}

std::vector<System::FilterLink> filter_chain(const Steps& steps, Runtime& runtime) {
  std::vector<System::FilterLink> chain;
  chain.reserve(steps.size());
  for (const auto& step : steps)
    chain.push_back({step->component->name, &component_of(filters(), *step, runtime), features_of(*step, runtime)});
  return chain;
}

System::RankerLink ranker_link(const Step& step, Runtime& runtime) {
  System::RankerLink link{.top = top_of(*step.component, step.parameters)};
  if (step.component->trainer.empty() || trees_of(step)) {
    link.ranker = &component_of(rankers(), step, runtime);
  } else {
    ensure_resources(step, runtime);
  }
  link.features = features_of(step, runtime);
  return link;
}

CallBatches batches_of(const Cell& cell, Runtime& runtime) {
  CallBatches batches{&FunctionCalls::of(runtime)};
  for (const Step* step : links_of(cell)) {
    for (const CallerFunction& function : functions_of(*step)) batches.size = std::max(batches.size, function.batch);
  }
  return batches;
}

}  // namespace

Generator& generator_of(const Pass& pass, Runtime& runtime) {
  return built_once<Generator>(generators().kind, pass.generator, runtime, [&] { return pass.make(runtime); });
}

System system_of(const Plan& plan, const Cell& cell, Runtime& runtime) {
  System system{.candidates = cell.labels.candidates,
                .filters = filter_chain(cell.filters, runtime),
                .needs_span = needs_span(cell),
                .batches = batches_of(cell, runtime)};
  for (const auto& ranker : cell.rankers) system.rankers.push_back(ranker_link(*ranker, runtime));
  system.post_filters = filter_chain(cell.post_filters, runtime);
  if (has_features(cell)) {
    for (const std::size_t pass : cell.passes) system.generators.push_back(&generator_of(plan.passes[pass], runtime));
  }
  return system;
}

void build_ahead(const Plan& plan, const Cell& cell, Runtime& runtime) {
  for (const std::size_t pass : cell.passes) generator_of(plan.passes[pass], runtime);
  filter_chain(cell.filters, runtime);
  filter_chain(cell.post_filters, runtime);
  for (const auto& ranker : cell.rankers) {
    const auto trees = trees_of(*ranker);
    if (!trees || !needs_training(*trees)) {
      ranker_link(*ranker, runtime);
      continue;
    }
    const Plan& training = trees->training_plan->plan;
    for (const Cell& example : training.cells) build_ahead(training, example, runtime);
  }
}

}  // namespace lexgrid
