#pragma once

#include <span>

#include "results/store/stored_run.h"
#include "results/tables/sheet.h"

namespace lexgrid {

/// Returns the sheet that opens a report on these runs: their ids, settings and caveats. Several runs are lettered from
/// A.
Sheet run_sheet(std::span<const StoredRun> runs);

/// Ties every row of the sheet to these runs, and adds their caveats to its notes. The sheet can then be pasted into a
/// paper without the rest of the report.
void attribute_to(std::span<const StoredRun> runs, Sheet& sheet);

}  // namespace lexgrid
