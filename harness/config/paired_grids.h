#pragma once

#include <vector>

#include "harness/config/node.h"

namespace lexgrid {

/// The document's grid, or one grid for each entry of `paired`, whose axes replace its own.
/// Throws for an axis that would have no effect on any cell.
std::vector<Node> paired_grids(const Node& document);

}  // namespace lexgrid
