#pragma once

#include <vector>

#include "harness/config/cell_spec.h"

namespace lexgrid {

/// Reads the document's `features`, and gives them to every cell. A cell that uses a feature with several settings
/// becomes one cell for each. Throws where a ranker or a filter asks for a feature that neither they nor the registry
/// have.
void give_features(const Node& document, std::vector<CellSpec>& cells);

/// Returns those of the named features that a ranker or a filter asks for.
std::vector<const NamedFeatures::value_type*> named_features_of(const Choice& choice, const NamedFeatures& named);

}  // namespace lexgrid
