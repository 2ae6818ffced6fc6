#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <vector>

#include "core/proposal.h"
#include "datasets/dataset.h"
#include "metrics/metric.h"
#include "results/database.h"
#include "results/records.h"

namespace lexgrid {

/// A finished run with what it was made from. Datasets and passes are stored once, however many runs share them.
struct FinishedRun {
  const Dataset* dataset = nullptr;
  std::string dataset_digest;
  std::vector<const Generation*> generations;
  RunResult result;
  double seconds = 0;
};

/// Records the work of one invocation. Each call is one transaction, so a crash leaves a run whole or absent.
class RunWriter {
 public:
  /// The extended leaderboard's metrics are always stored, and `metrics` beside them.
  RunWriter(Database& database, const Invocation& invocation, const std::vector<Metric>& metrics);

  void save(const CellRecord& cell, const FinishedRun& run);
  void save_failure(const CellRecord& cell, const std::string& error);
  /// Records that these cells were answered by runs that had already finished.
  void reuse(std::span<const CellRecord> cells);

 private:
  Database& database_;
  std::int64_t invocation_ = 0;
  std::vector<Metric> metrics_;
};

}  // namespace lexgrid
