#pragma once

#include <span>

#include "harness/config/cell_spec.h"

namespace lexgrid {

/// Reads the document's `features`, and gives them to every cell. Throws where a ranker or a filter of a cell asks for
/// a feature that neither they nor the registry have.
void give_features(const Node& document, std::span<CellSpec> cells);

}  // namespace lexgrid
