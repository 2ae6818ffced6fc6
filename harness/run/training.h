#pragma once

#include <map>
#include <span>
#include <string>
#include <vector>

#include "core/runtime.h"
#include "harness/plan/plan.h"
#include "models/trained_file.h"

namespace lexgrid {

/// Whether the input is one to be trained that the cache does not hold whole.
bool needs_training(const Input& input);

/// Returns the cells' inputs that need training, each once and after all that it is trained from.
std::vector<const Input*> to_train(const Plan& plan, std::span<const std::size_t> cells);

/// Returns the input's file. Afterwards the cache holds it, and all that it is trained from.
TrainedFile ensure_trained(const Input& input, Runtime& runtime);

/// Trains the step's own resources. Throws where one of its inputs has failed.
void ensure_resources(const Step& step, Runtime& runtime);

/// Why trainings have failed, by the digests of their inputs. The runtime does not try them again.
using TrainingFailures = std::map<std::string, std::string>;
TrainingFailures& training_failures(Runtime& runtime);

}  // namespace lexgrid
