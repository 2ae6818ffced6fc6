#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "results/selection/system.h"
#include "results/tables/style.h"

namespace lexgrid {

struct ChoiceSpec {
  /// The settings with the highest mean of this are chosen, and of equals the first in the alphabetical order of their
  /// labels.
  Metric by;
  std::vector<Metric> metrics;
  Style style;
};

// Each gives the held-out scores, with the best on the test data under that label, and then, except in print, which
// settings mattered. Runs that differ in their seeds alone count as one choice, by their mean.

/// Chooses on the development runs, leaving out their rows whose sentence a test set has.
std::vector<Sheet> choose_on_development(const RunReader& reader, std::span<const StoredRun> development,
                                         std::span<const StoredRun> test, const ChoiceSpec& spec);

/// Scores each fold by the settings that are best on the others. The runs are on one dataset.
std::vector<Sheet> choose_by_folds(const RunReader& reader, std::span<const StoredRun> runs, std::size_t folds,
                                   std::uint64_t seed, const ChoiceSpec& spec);

}  // namespace lexgrid
