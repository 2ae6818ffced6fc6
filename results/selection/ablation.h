#pragma once

#include <span>
#include <string>

#include "results/selection/system.h"

namespace lexgrid {

/// Names each system after its difference from the one that `reference` describes on its dataset, as in
/// "w/o frequency", and puts that one first. Systems that have a name keep it. Throws where a dataset lacks that
/// system.
void name_as_ablation(std::span<ScoredSystem> systems, const std::string& reference, const DisplayNames& names);

}  // namespace lexgrid
