#pragma once

#include "core/runtime.h"
#include "harness/plan/plan.h"
#include "models/trained_file.h"
#include "strategies/ranking/ranker.h"

namespace lexgrid {

/// Whether the input is one to be trained that the cache does not hold whole.
bool needs_training(const Input& input);

/// Those of the cells' inputs, each once and after all that it is trained from.
std::vector<const Input*> to_train(const Plan& plan, std::span<const std::size_t> cells);

/// Afterwards the cache holds the input, and all that it is trained from. Returns its file.
TrainedFile ensure_trained(const Input& input, Runtime& runtime);

/// Trains what the step needs. Throws where one of its resources has failed.
void ensure_resources(const Step& step, Runtime& runtime);

/// Does nothing for a ranker that has learnt none.
void hand_over_trees(const Step& step, Ranker& ranker);

template <typename Interface>
std::unique_ptr<Interface> build(const Registry<Interface>& registry, const Step& step, Runtime& runtime) {
  ensure_resources(step, runtime);
  auto made = registry.at(step.component->name).make(step.parameters, runtime.at_precision(step.precision));
  if constexpr (std::is_same_v<Interface, Ranker>) hand_over_trees(step, *made);
  return made;
}

}  // namespace lexgrid
