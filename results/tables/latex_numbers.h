#pragma once

#include "results/tables/marks.h"

namespace lexgrid::latex {

/// Returns each row's cell in this column of numbers. They are padded with invisible copies of the longest parts, so
/// that in a centred column their points stand in line.
TextRow number_cells(const Sheet& sheet, std::size_t column, Symbols& symbols);

}  // namespace lexgrid::latex
