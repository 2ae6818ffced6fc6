#pragma once

#include <span>

#include "results/tables/table_spec.h"

namespace lexgrid {

/// Each system after the first against the first, on the spec's metrics. One that failed has its row, and no test.
/// Throws unless the first has scores and all are on its data.
Sheet compare_systems(const RunReader& reader, std::span<ScoredSystem> systems, const TableSpec& spec);

}  // namespace lexgrid
