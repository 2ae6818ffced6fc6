#pragma once

#include <string>
#include <vector>

#include "core/runtime.h"
#include "datasets/dataset.h"
#include "harness/cli/command.h"
#include "results/tables/sheet.h"

namespace lexgrid {

// The sections of `analyze` that run a model. A section that does not apply to the run has no sheets.

using Predictions = std::vector<std::vector<std::string>>;

/// Returns the options that name the tagger, the CEFR classifier and their encoders.
std::vector<Option> model_analysis_options();

/// Counts the submitted words whose tag differs from the target's.
std::vector<Sheet> analyze_forms(const Dataset& dataset, const Predictions& predictions, const Arguments& arguments,
                                 Runtime& runtime);
/// Compares the CEFR level of each instance's first gold word with that of the run's first word.
std::vector<Sheet> analyze_levels(const Dataset& dataset, const Predictions& predictions, const Arguments& arguments,
                                  Runtime& runtime);

}  // namespace lexgrid
