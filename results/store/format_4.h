#pragma once

#include "results/store/sql.h"

namespace lexgrid {

/// The second half of the step to format 4, after schema/format_4.sql. Older formats kept a cell's settings only in its
/// labels and its configuration, so this is the one place that reads them out of those.
void add_settings_to_old_cells(SQLite::Database& connection);

}  // namespace lexgrid
