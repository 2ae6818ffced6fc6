#pragma once

#include <span>
#include <vector>

#include "harness/config/cell_spec.h"

namespace lexgrid {

/// Reads the document's `features`, and gives them to every cell. Throws where a ranker or a filter of a cell asks for
/// a feature that neither they nor the registry have.
void give_features(const Node& document, std::span<CellSpec> cells);

/// Returns those of the named features that a ranker or a filter asks for.
std::vector<const NamedFeatures::value_type*> named_features_of(const Choice& choice, const NamedFeatures& named);

}  // namespace lexgrid
