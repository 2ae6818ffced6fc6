#pragma once

#include <functional>
#include <span>
#include <string>

#include "results/store/run_reader.h"

// The sections of an error analysis. Each is a block of text, or empty where it does not apply to the run.
namespace lexgrid {

/// The share of the gold's votes, the target's own included, that went to several words. In a script without spaces
/// that is whatever `is_one_token` refuses. Without that function, the share of such a script cannot be told.
std::string analyze_gold(const Dataset& dataset, const std::function<bool(std::string_view)>& is_one_token);

/// What each filter and the selection oracle removed, and how far the generators agree on right and on wrong words.
std::string analyze_candidates(const RunReader& reader, const StoredRun& run, const Dataset& dataset);

}  // namespace lexgrid
