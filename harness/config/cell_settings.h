#pragma once

#include "harness/config/experiment.h"
#include "results/store/settings.h"

namespace lexgrid {

/// The cell's components and parameters, as they are stored and as tables read them. A model or a resource that has a
/// stand-in is given as the one that runs.
CellSettings cell_settings(const CellSpec& cell, const StandIns& stand_ins);

/// The label of a filter or a ranker, with the values that are swept in the named features that it uses.
std::string label_with_features(const Choice& choice, const NamedFeatures& features);

}  // namespace lexgrid
