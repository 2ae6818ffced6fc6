#pragma once

#include <optional>
#include <string>
#include <vector>

#include "results/selection/leaderboard.h"
#include "results/store/run_reader.h"
#include "results/tables/style.h"

namespace lexgrid {

/// One row of a paper's table, with the run that reproduces it.
struct ReproducedRow {
  std::string name;
  /// There is no run unless the grid has exactly one cell for the row.
  std::optional<StoredRun> run;
  /// The oracle whose bound the row gives. It is empty for a row of the system's own scores.
  std::string oracle;
  /// The paper's value for each of Reproduction::metrics.
  std::vector<double> published;
  std::vector<std::string> notes;
  /// Sentences that say what every run of this row uses in the place of the paper's resources.
  std::vector<std::string> stand_ins;
  /// The leaderboard rank that the paper gives, or 0 if it gives none.
  std::size_t rank = 0;
};

/// A paper's claim that `row` beats `over` on so many of the 51 leaderboard metrics. Both index Reproduction::rows.
struct Lead {
  std::size_t row = 0;
  std::size_t over = 0;
  std::size_t metrics = 0;
};

struct Reproduction {
  std::string source;
  /// The greatest difference that still matches.
  double tolerance = 0;
  std::vector<Metric> metrics;
  std::vector<std::string> notes;
  std::vector<ReproducedRow> rows;
  std::vector<Lead> leads;
  Leaderboards leaderboards;
};

/// Returns a row for each published value, with ours, the difference and a verdict. A run with stand-ins never matches.
/// In print it has the paper's own shape instead, with our row under each published one.
Sheet reproduction_sheet(const RunReader& reader, const Reproduction& table, Style style);

}  // namespace lexgrid
