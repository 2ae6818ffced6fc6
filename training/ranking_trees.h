#pragma once

#include <span>
#include <string>
#include <vector>

#include "core/parameters.h"
#include "datasets/gold.h"
#include "models/trained_file.h"
#include "strategies/features/pool/groups.h"

namespace lexgrid {

/// One pool of a training set.
struct TrainingPool {
  std::string dataset;
  bool in_own_language = false;
  std::string target;
  Gold gold;
  std::vector<std::string> words;
  /// A row for each word.
  std::vector<float> features;
};

/// Takes a learning ranker's parameters, and any one of its tables for the features' names. The report has the
/// cross-validated scores and the features' importances.
TrainedFile train_ranking_trees(std::span<const TrainingPool> pools, const FeatureTable& layout,
                                const Parameters& parameters);

}  // namespace lexgrid
