#pragma once

#include <cstddef>
#include <vector>

#include "results/store/run_reader.h"
#include "results/tables/sheet.h"

namespace lexgrid {

/// Returns a sheet that names the runs A and B, and one of the settings in which they differ. If both have scores on
/// the same data, two more list the instances that B wins and loses: `most` of each, greatest difference first.
std::vector<Sheet> diff_runs(const RunReader& reader, const StoredRun& first, const StoredRun& second,
                             const Metric& metric, std::size_t most);

}  // namespace lexgrid
