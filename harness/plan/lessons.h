#pragma once

#include <set>
#include <vector>

#include "harness/plan/plan.h"
#include "results/store/run_writer.h"

namespace lexgrid {

/// What a learning ranker is trained on: its own cell once more, over each training set.
struct Lessons {
  Plan plan;
  /// For each of those cells, the rows that are left out.
  std::vector<std::set<std::size_t>> dropped;
  /// The others. Null where there are none.
  std::shared_ptr<const TrainingRows> rows;
};

/// The instances of the training sets that are not left out.
Dataset rows_learnt_from(const Lessons& lessons);

/// Null unless the cell's ranker learns.
const TrainingRows* training_rows_of(const Cell& cell);

/// The training sets that the ranker names: from the catalogue, or by their labels in the grid.
std::vector<DatasetSpec> training_sets(const Choice& ranker, const std::string& language, const Experiment& experiment);

/// Likewise, those under `held_out`.
std::vector<DatasetSpec> held_out_sets(const Choice& ranker, const Experiment& experiment);

/// The rows of a training set that have a sentence of any of the others. Throws for one unless `may_drop`.
std::set<std::size_t> overlapping_rows(const DatasetInput& training, std::span<const DatasetInput* const> held_out,
                                       bool may_drop);

}  // namespace lexgrid
