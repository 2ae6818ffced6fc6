#pragma once

#include <vector>

#include "results/store/run_reader.h"

namespace lexgrid {

/// Scores each imported run on the data of the grids' runs, wherever that is a part of its own: the same sentences,
/// targets and gold. The whole run stays only if it has no such part, or if a grid's run is on its whole data too.
void cut_imported_runs(const RunReader& reader, std::vector<StoredRun>& runs);

}  // namespace lexgrid
