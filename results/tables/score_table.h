#pragma once

#include <vector>

#include "results/selection/leaderboard.h"
#include "results/tables/table_spec.h"

namespace lexgrid {

/// A table for each dataset, or one for all where the spec lays out `dataset` or `language`.
std::vector<Sheet> score_tables(const RunReader& reader, std::vector<StoredRun> runs, const TableSpec& spec,
                                Leaderboards leaderboards = {});

}  // namespace lexgrid
