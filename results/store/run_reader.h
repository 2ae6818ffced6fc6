#pragma once

#include <map>
#include <optional>
#include <set>
#include <span>
#include <string>
#include <vector>

#include "core/proposal.h"
#include "datasets/dataset.h"
#include "metrics/metric.h"
#include "results/store/database.h"
#include "results/store/stored_run.h"

namespace lexgrid {

struct Attempt {
  Invocation invocation;
  std::string ended_at;
  double seconds = 0;
  std::string error;
};

struct ScoreRequest {
  const StoredRun* run = nullptr;
  std::string oracle;
};

/// Of a run's model passes, whenever they were computed, and of its ranking.
struct Cost {
  double seconds = 0;
  /// Such as "cpu, 2 threads".
  std::set<std::string> devices;
};

/// Queries over a database, which must outlive it.
class RunReader {
 public:
  explicit RunReader(const Database& database) : database_(database) {}

  const Database& database() const { return database_; }
  const std::filesystem::path& path() const { return database_.path(); }
  /// Empty unless the database is a bundle.
  std::optional<std::string> bundled_definitions() const;
  /// False too for a bundle to which a run has been added.
  bool is_unchanged_bundle() const;

  std::set<std::string> finished_keys() const;
  struct Failure {
    std::string cause;
    std::string ended_at;
  };
  /// By key, the last of each run that has not finished.
  std::map<std::string, Failure> failures() const;
  /// Finished runs alone, by experiment.
  std::map<std::string, std::size_t> count_superseded() const;
  /// The files that commands have run on this database, from the most recent on. They may no longer exist.
  std::vector<std::filesystem::path> experiment_files() const;
  /// See CellRecord::input_digests.
  std::map<std::string, std::string> input_digests(const StoredRun& run) const;
  /// All, by experiment and then in the order of their grids.
  std::vector<StoredRun> runs() const;
  /// The run with that key, under its most recent labels.
  StoredRun run(const std::string& key) const;

  /// For each request, the mean of each metric, whether or not it was stored. Empty for a run that failed or lacks
  /// gold.
  std::vector<std::vector<double>> scores(std::span<const ScoreRequest> requests,
                                          std::span<const Metric> metrics) const;
  std::vector<double> scores(const StoredRun& run, const std::string& oracle, std::span<const Metric> metrics) const;
  /// By oracle, then by metric.
  std::map<std::string, std::map<std::string, double>> stored_means(const StoredRun& run) const;
  /// One for each instance, or none without gold.
  std::vector<Judgement> judgements(const StoredRun& run, const std::string& oracle) const;

  Dataset dataset(const StoredRun& run) const;
  /// Those of the stored dataset with this digest.
  std::vector<Instance> instances(const std::string& digest) const;
  std::vector<std::vector<std::string>> predictions(const StoredRun& run) const;
  /// Each generator's pass, without token ids. With an instance, counted from 0, it holds that proposal alone.
  std::vector<Generation> generations(const StoredRun& run, std::optional<std::size_t> instance = {}) const;
  /// One for each instance, or that of the one given.
  std::vector<Trace> traces(const StoredRun& run, std::optional<std::size_t> instance = {}) const;
  std::vector<Attempt> attempts(const StoredRun& run) const;
  /// Empty for a run whose words, or some of them, come from a file.
  std::optional<Cost> cost(const StoredRun& run) const;

 private:
  const Database& database_;
};

}  // namespace lexgrid
