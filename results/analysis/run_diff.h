#pragma once

#include <string>

#include "results/store/run_reader.h"

namespace lexgrid {

/// What differs in the runs' configurations. Then, if they have scores on the same data, the instances on which the
/// second beats the first and those on which it loses: `most` of each, greatest difference first.
std::string diff_runs(const RunReader& reader, const StoredRun& first, const StoredRun& second, const Metric& metric,
                      std::size_t most);

}  // namespace lexgrid
