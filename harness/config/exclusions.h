#pragma once

#include <vector>

#include "harness/config/experiment.h"
#include "harness/config/node.h"

namespace lexgrid {

/// Removes the cells that match any entry of `exclude` on every axis that the entry names.
/// With `must_match`, a value that is nowhere in the grid is an error, since it is most likely misspelt.
void apply_exclusions(const Node& exclude, bool must_match, std::vector<CellSpec>& cells);

}  // namespace lexgrid
