#pragma once

#include <deque>
#include <span>
#include <vector>

#include "results/selection/leaderboard.h"
#include "results/tables/layout.h"

namespace lexgrid {

/// The systems of one table, scored and each in its cell, with their bounds and their means over datasets. A
/// pooled leaderboard among `boards` must be that of those means.
struct Arrangement {
  Arrangement(const RunReader& reader, std::span<const StoredRun> runs, const TableSpec& spec,
              const Leaderboards& boards = {});
  /// The layout points into the other members.
  Arrangement(const Arrangement&) = delete;
  Arrangement& operator=(const Arrangement&) = delete;

  /// The deciding metric, then all others that the table needs.
  std::vector<Metric> metrics;
  std::vector<ScoredSystem> systems;
  std::vector<ScoredSystem> bounds;
  std::deque<ScoredSystem> means;
  Layout layout;

 private:
  void add_bounds(const RunReader& reader, const TableSpec& spec);
};

}  // namespace lexgrid
