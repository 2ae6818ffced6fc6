#pragma once

#include <functional>
#include <string_view>
#include <vector>

#include "datasets/dataset.h"
#include "results/store/run_reader.h"
#include "results/tables/sheet.h"

// The sections of an error analysis. A section that does not apply to the run has no sheets.
namespace lexgrid {

/// Counts the gold votes that went to an answer of several words, including votes for the target itself. In a script
/// without spaces, an answer has several words if `is_one_token` refuses it. Where that function is needed but empty,
/// the sheet says that the share cannot be told.
std::vector<Sheet> analyze_gold(const Dataset& dataset, const std::function<bool(std::string_view)>& is_one_token);

/// Counts what each filter and the selection oracle removed. For a pool, it also counts how far the generators agree on
/// right and on wrong words.
std::vector<Sheet> analyze_candidates(const RunReader& reader, const StoredRun& run, const Dataset& dataset);

}  // namespace lexgrid
