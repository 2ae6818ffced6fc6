#pragma once

#include <optional>
#include <span>
#include <string>
#include <vector>

#include "results/selection/leaderboard.h"
#include "results/store/run_reader.h"

namespace lexgrid {

/// One row of a paper's table, with the run that stands against it.
struct ReproducedRow {
  std::string name;
  /// Empty where the grid has no cell for the row, or several.
  std::optional<StoredRun> run;
  /// Empty for a system's own scores.
  std::string oracle;
  /// One for each metric.
  std::vector<double> published;
  std::vector<std::string> notes;
  /// Sentences on what stands in for the paper's resources in any run of the row.
  std::vector<std::string> stand_ins;
  /// As the paper gives it, or 0.
  std::size_t rank = 0;
};

/// On how many of the 51 leaderboard metrics one row was published as above another. Rows are by their place.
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

/// A line for each published value, with ours, the difference and a verdict. A run with stand-ins never matches.
std::string format_reproduction(const RunReader& reader, const Reproduction& table);

}  // namespace lexgrid
