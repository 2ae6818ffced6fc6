#pragma once

#include "core/runtime.h"
#include "datasets/dataset.h"
#include "harness/cli/command.h"

namespace lexgrid {

// The sections of `analyze` that run a model. Each is a block of text, or empty where it does not apply.

using Predictions = std::vector<std::vector<std::string>>;

/// Those that name their taggers, classifiers and encoders.
std::vector<Option> model_analysis_options();

std::string analyze_forms(const Dataset& dataset, const Predictions& predictions, const Arguments& arguments,
                          Runtime& runtime);
std::string analyze_levels(const Dataset& dataset, const Predictions& predictions, const Arguments& arguments,
                           Runtime& runtime);

}  // namespace lexgrid
