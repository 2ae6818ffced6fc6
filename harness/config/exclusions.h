#pragma once

#include <vector>

#include "core/io/yaml.h"
#include "harness/config/cell_spec.h"

namespace lexgrid {

/// Removes the cells that match any entry of `exclude` on every axis that the entry names.
/// A value that is nowhere in the grid is an error, since it is most likely misspelt, unless `--set` has replaced its
/// axis.
void apply_exclusions(const Node& exclude, const Node& document, std::vector<CellSpec>& cells);

}  // namespace lexgrid
