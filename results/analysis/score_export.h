#pragma once

#include <span>
#include <string>

#include "results/store/run_reader.h"

namespace lexgrid {

/// Returns a JSON list with each run's labels, marks and unrounded scores. Without `metrics`, a run has the usual ones
/// of its dataset.
std::string scores_as_json(const RunReader& reader, std::span<const StoredRun> runs, std::span<const Metric> metrics);

}  // namespace lexgrid
