#pragma once

#include <span>
#include <string>
#include <vector>

#include "results/selection/system.h"

namespace lexgrid {

/// A label for each system: its name or its run's, else its values of the fields on which the systems differ, less
/// those `apart`.
std::vector<std::string> system_labels(std::span<const ScoredSystem> systems, const DisplayNames& names,
                                       std::span<const Field> apart = {});

}  // namespace lexgrid
