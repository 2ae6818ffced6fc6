#pragma once

#include <set>
#include <span>
#include <string>
#include <vector>

#include "harness/plan/plan.h"

namespace lexgrid {

/// What a ranker is trained on: its own cell once more for each training set, ending at that ranker.
struct TrainingPlan {
  Plan plan;
  /// For each of those cells, the rows that are left out because a held-out dataset has their sentences.
  std::vector<std::set<std::size_t>> dropped_rows;
};

/// Returns the training sets that the ranker names: from the catalogue, or by their labels in the grid.
std::vector<DatasetSpec> training_sets(const Choice& ranker, const std::string& language, const Experiment& experiment);

/// Returns the datasets that the ranker names under `held_out`.
std::vector<DatasetSpec> held_out_sets(const Choice& ranker, const Experiment& experiment);

/// Whether training rows that a held-out dataset shares are left out. If not, they are refused.
bool drops_overlap(const Choice& ranker);

/// Fills in the dropped rows, and returns the key of all that the ranker is then trained on. Throws where a dataset or
/// a cell cannot be used, and for a row that is held out but may not be dropped.
std::string hold_out(TrainingPlan& training, std::span<const DatasetInput* const> held_out, bool may_drop);

/// Returns the digest of the rows that these trainings learn from, and that these inputs hold as worked examples.
std::string training_rows_digest(std::span<const TrainingPlan* const> trainings,
                                 std::span<const Input* const> examples);

/// Returns those rows, without their gold.
Dataset training_rows(std::span<const TrainingPlan* const> trainings, std::span<const Input* const> examples);

}  // namespace lexgrid
