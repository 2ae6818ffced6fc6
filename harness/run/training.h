#pragma once

#include "core/runtime.h"
#include "harness/plan/plan.h"
#include "models/trained_file.h"

namespace lexgrid {

/// Whether the input is one to be trained that the cache does not hold whole.
bool needs_training(const Input& input);

/// Those of the cells' inputs, each once and after all that it is trained from.
std::vector<const Input*> to_train(const Plan& plan, std::span<const std::size_t> cells);

/// Afterwards the cache holds the input, and all that it is trained from. Returns its file.
TrainedFile ensure_trained(const Input& input, Runtime& runtime);

/// Trains what the step needs. Throws where one of its resources has failed.
void ensure_resources(const Step& step, Runtime& runtime);

template <typename Interface>
std::unique_ptr<Interface> build(const Registry<Interface>& registry, const Step& step, Runtime& runtime) {
  ensure_resources(step, runtime);
  return registry.at(step.component->name).make(step.parameters, runtime.at_precision(step.precision));
}

}  // namespace lexgrid
