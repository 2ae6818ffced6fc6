#pragma once

#include <optional>
#include <set>
#include <span>
#include <string>
#include <vector>

#include "core/proposal.h"
#include "datasets/dataset.h"
#include "metrics/metric.h"
#include "results/database.h"
#include "results/records.h"

namespace lexgrid {

/// A run under the names that one experiment gave it.
struct StoredRun {
  std::string id;
  Labels labels;
  /// Set for a failed run, which has nothing but its labels and configuration.
  std::optional<std::string> error;
  /// Not superseded: see CellRecord::meanings.
  bool latest = true;
  std::size_t instances = 0;
  std::string dataset_digest;
  std::string configuration;

  /// One for each generator, such as "FacebookAI/roberta-base, copy".
  std::vector<std::string> generator_labels() const;
};

struct Attempt {
  Invocation invocation;
  std::string ended_at;
  double seconds = 0;
  std::string error;
};

struct RunSelection {
  std::optional<std::string> experiment;
  bool superseded_too = false;
};

/// Queries over a database, which must outlive it.
class RunReader {
 public:
  explicit RunReader(const Database& database) : database_(database) {}

  std::set<std::string> finished_keys() const;
  /// Finished runs alone.
  std::size_t count_superseded(const std::string& experiment) const;

  /// In the order of their grids. Throws where an experiment is named that the database lacks.
  std::vector<StoredRun> runs(const RunSelection& selection) const;
  /// The run whose id begins so, under its most recent names. Throws unless there is exactly one.
  StoredRun run(const std::string& id_start) const;
  /// Likewise, and throws for one that failed.
  StoredRun finished_run(const std::string& id_start) const;

  /// The mean of each metric, whether or not it was stored. Empty for a failed run and for one without gold.
  std::vector<double> scores(const StoredRun& run, const std::string& oracle, std::span<const Metric> metrics) const;

  Dataset dataset(const StoredRun& run) const;
  std::vector<std::vector<std::string>> predictions(const StoredRun& run) const;
  /// Each generator's pass, without token ids. With an instance, counted from 0, it holds that proposal alone.
  std::vector<Generation> generations(const StoredRun& run, std::optional<std::size_t> instance = {}) const;
  /// One for each instance, or that of the one given.
  std::vector<Trace> traces(const StoredRun& run, std::optional<std::size_t> instance = {}) const;
  std::vector<Attempt> attempts(const StoredRun& run) const;

 private:
  const Database& database_;
};

}  // namespace lexgrid
