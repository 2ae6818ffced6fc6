#pragma once

#include <map>
#include <set>
#include <span>
#include <string>
#include <vector>

#include "results/selection/leaderboard.h"
#include "results/tables/baseline_marks.h"

namespace lexgrid {

/// The cells of one table of scores. A score is called the best, tested or ranked only among those on its own data.
class ScoreEntries {
 public:
  /// `systems` are the table's own, scored on `metrics`. All the arguments must outlive it.
  ScoreEntries(const RunReader& reader, std::span<const ScoredSystem* const> systems, const TableSpec& spec,
               std::span<const Metric> metrics, const Leaderboards& boards);

  /// One for each of the spec's metrics, and then the rank if the spec has ranks. They have no caveats yet.
  std::vector<Entry> of(const ScoredSystem& system) const;

  const BaselineMarks& tests() const { return tests_; }
  /// Sentences on why the intervals may mislead.
  const std::vector<std::string>& doubts() const { return doubts_; }

 private:
  struct Rivals {
    std::size_t count = 0;
    /// By metric, the scores as they are printed, so that equal figures are equally bold.
    std::map<std::size_t, std::set<double, std::greater<>>> printed;
  };

  std::size_t place_of(const std::string& metric) const;
  void estimate_intervals(const RunReader& reader, std::span<const ScoredSystem* const> systems);
  Entry score_entry(const ScoredSystem& system, std::size_t metric) const;
  Entry rank_entry(const ScoredSystem& system) const;

  const TableSpec& spec_;
  std::span<const Metric> metrics_;
  const Leaderboards& boards_;
  BaselineMarks tests_;
  /// By data.
  std::map<std::string, Rivals> rivals_;
  std::map<const ScoredSystem*, std::vector<Estimate>> estimates_;
  std::vector<std::string> doubts_;
};

}  // namespace lexgrid
