#pragma once

#include <string>

#include "results/store/run_reader.h"

namespace lexgrid {

/// Describes every step that a finished run took on one instance. `place` is its index in the dataset.
std::string explain_instance(const RunReader& reader, const StoredRun& run, const Dataset& dataset, std::size_t place);

}  // namespace lexgrid
