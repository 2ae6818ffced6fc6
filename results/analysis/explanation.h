#pragma once

#include <string>

#include "results/store/run_reader.h"

namespace lexgrid {

/// Every step of a finished run on one instance of its dataset, counted from 0.
std::string explain_instance(const RunReader& reader, const StoredRun& run, const Dataset& dataset, std::size_t place);

}  // namespace lexgrid
