#pragma once

#include <set>
#include <span>
#include <string>
#include <vector>

#include "results/selection/caveat.h"
#include "results/selection/display_names.h"
#include "results/selection/fields.h"
#include "results/store/run_reader.h"

namespace lexgrid {

/// What one number stands for: a run, the mean of runs that differ only in their seeds, or a mean of those over
/// datasets. It points into a selection.
struct ScoredSystem {
  struct Part {
    const ScoredSystem* system = nullptr;
    double weight = 1;
  };

  /// The finished runs, unless all have failed. Never empty.
  std::vector<const StoredRun*> runs;
  /// `no_oracle` for the runs' own scores.
  std::string oracle;
  Caveats caveats;
  /// One for each metric that `score_systems` was given. Empty for a failed run and for one without gold, and NaN for
  /// a metric that a leaderboard lacks.
  std::vector<double> scores;
  /// The standard deviation of each over the seeds. Empty for one run.
  std::vector<double> spreads;
  /// For a mean over datasets, one for each in the order of their names. Otherwise there are none.
  std::vector<Part> parts;
  /// Whether the parts' datasets share sentences, so that they cannot be resampled apart.
  bool parts_overlap = false;
  /// What one table or plot calls it, and the heading that it stands under there. Either may be empty.
  std::string name;
  std::string group;

  explicit ScoredSystem(std::vector<const StoredRun*> seeded_runs, std::string oracle_name = no_oracle);

  /// From each run's scores.
  void set_scores(std::span<const std::vector<double>> seeds);

  const StoredRun& run() const { return *runs.front(); }
  /// Systems are compared only where this is the same. It is empty for a mean over datasets.
  std::string data_name() const { return parts.empty() ? run().data_name : ""; }
  /// Its score may lie a last bit below the figure that it stands for, which flooring must not cost it.
  bool is_inexact() const { return runs.size() > 1 || run().origin == Origin::quoted; }
  /// The score at that place, floored as a leaderboard has it.
  double floored(std::size_t metric) const;
  bool can_be_resampled() const;
  bool is_testable() const { return can_be_resampled() && oracle == no_oracle; }
};

bool differ_in_seeds_alone(std::span<const StoredRun* const> runs);

/// Puts each run by itself, or with `over_seeds` together with those that differ from it in their seeds alone.
std::vector<std::vector<const StoredRun*>> group_by_system(std::span<const StoredRun* const> runs, bool over_seeds);

/// One system for each run, or with `over_seeds` for each set of runs that differ in their seeds alone. A run that is
/// there under several experiments counts once, unless `by_experiment`.
std::vector<ScoredSystem> make_systems(std::span<const StoredRun> runs, bool over_seeds, bool by_experiment = false);

/// Adds a caveat to each system whose model, lists, pool or feature has a name that another system gives to other
/// contents.
void mark_namesakes(std::span<ScoredSystem> systems);

void score_systems(const RunReader& reader, std::span<ScoredSystem> systems, std::span<const Metric> metrics);

/// For each metric, each instance's score with its weight, as the mean over the seeds.
std::vector<std::vector<Tally>> instance_tallies(const RunReader& reader, const ScoredSystem& system,
                                                 std::span<const Metric> metrics);

/// For each metric, what the instances are resampled by.
struct InstanceScores {
  /// Each instance's own score, as the mean over the seeds.
  std::vector<std::vector<double>> own;
  /// The same for `linearised_scores`.
  std::vector<std::vector<double>> linearised;
};
InstanceScores instance_scores(const RunReader& reader, const ScoredSystem& system, std::span<const Metric> metrics);

/// Keeps, in their order, the `count` with the highest first score on each dataset, and marks them as chosen.
void keep_top(std::vector<ScoredSystem>& systems, std::size_t count, const std::string& metric);

/// Throws, naming the datasets, unless all are on the same data.
void require_same_data(std::span<const ScoredSystem> systems);
/// Throws for one that has no scores, and says why.
void require_scores(std::span<const ScoredSystem> systems);

}  // namespace lexgrid
