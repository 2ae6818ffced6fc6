#pragma once

#include <vector>

#include "core/io/yaml.h"

namespace lexgrid {

/// The document's grid, or one grid for each entry of `paired`, whose axes replace its own.
/// Throws for an axis that no cell would have, such as a context beside pools alone.
std::vector<Node> paired_grids(Node document);

}  // namespace lexgrid
