#pragma once

#include <optional>
#include <span>
#include <string>
#include <vector>

#include "results/run_reader.h"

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
};

struct Reproduction {
  std::string source;
  /// The greatest difference that still matches.
  double tolerance = 0;
  std::vector<Metric> metrics;
  std::vector<std::string> notes;
  std::vector<ReproducedRow> rows;
};

/// A line for each published value, with ours, the difference and a verdict. A run with stand-ins never matches.
std::string format_reproduction(const RunReader& reader, const Reproduction& table);

}  // namespace lexgrid
