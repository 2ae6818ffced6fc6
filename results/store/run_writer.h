#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <span>
#include <string>
#include <utility>
#include <vector>

#include "core/proposal.h"
#include "datasets/dataset.h"
#include "metrics/metric.h"
#include "results/store/database.h"
#include "results/store/records.h"

namespace lexgrid {

/// The instances that a ranker has learnt from, without their gold. They show later whether a test set was among them.
struct TrainingRows {
  Dataset data;
  std::string digest;
};

/// A finished run with what it was made from. Datasets and passes are stored once, however many runs share them.
struct FinishedRun {
  const Dataset* dataset = nullptr;
  std::string dataset_digest;
  std::vector<const Generation*> generations;
  RunResult result;
  double seconds = 0;
  const TrainingRows* training_rows = nullptr;
};

struct CellOutcome {
  CellRecord cell;
  FinishedRun run;
  /// Set for a failure, which has no run.
  std::optional<std::string> error;
};

/// Records the work of one invocation. Each call is one transaction, so a crash leaves a run whole or absent.
class RunWriter {
 public:
  /// An oracle's judgements as they are stored, and their means.
  struct Scored {
    std::string judgements;
    std::vector<double> means;
  };
  /// By oracle and rule. Runs that differ in their ranker alone have the same judgements for two of their oracles.
  using LastScored = std::map<std::pair<std::string, ScoringRule>, Scored>;

  /// The extended leaderboard's metrics are always stored, and `metrics` beside them.
  /// The cells count as asked for by `asker`, where that was another command.
  RunWriter(Database& database, const Invocation& invocation, const std::vector<Metric>& metrics,
            const std::optional<Invocation>& asker = {});

  void save(const CellRecord& cell, const FinishedRun& run);
  void save(std::span<const CellOutcome> outcomes);
  /// Records that these cells were answered by runs that had already finished.
  void reuse(std::span<const CellRecord> cells);

 private:
  void store(SQLite::Database& connection, const CellRecord& cell, const FinishedRun& run);

  Database& database_;
  std::int64_t invocation_ = 0;
  std::int64_t asker_ = 0;
  std::vector<Metric> metrics_;
  LastScored last_scored_;
};

}  // namespace lexgrid
