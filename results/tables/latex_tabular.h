#pragma once

#include <string>

#include "results/tables/marks.h"

namespace lexgrid::latex {

/// Returns the booktabs `tabular` environment. `heading` stands above its columns, unless it is empty.
std::string tabular(const MarkedSheet& marked, const std::string& heading, Symbols& symbols);

}  // namespace lexgrid::latex
