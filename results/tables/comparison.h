#pragma once

#include <span>

#include "results/tables/table_spec.h"

namespace lexgrid {

/// Each system after the first against the first, on the spec's metrics. Throws unless all have scores on the same
/// data.
Sheet compare_systems(const RunReader& reader, std::span<System> systems, const TableSpec& spec);

}  // namespace lexgrid
