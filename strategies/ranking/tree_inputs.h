#pragma once

#include <cstddef>
#include <string>
#include <vector>

#include "models/boosted_trees.h"
#include "strategies/features/feature.h"

namespace lexgrid {

/// A table of features as the learned ranker's trees read it. A relative column becomes three inputs: its value, its
/// distance below the pool's best, and its place in the pool.
struct TreeInputs {
  TreeInputs() = default;
  explicit TreeInputs(const FeatureTable& table);

  std::size_t width() const { return names.size(); }

  /// For each input, the name of the column that it is made from, and how the score may change with it.
  std::vector<std::string> names;
  std::vector<BoostedTrees::Trend> trends;
  /// The inputs of the first word, then those of the second, and so on.
  std::vector<float> rows;
};

}  // namespace lexgrid
