#pragma once

#include "core/io/yaml.h"

namespace lexgrid {

/// The least number of cells that a grid has, from the shape of its axes alone.
double least_cells(const Node& grid);

}  // namespace lexgrid
