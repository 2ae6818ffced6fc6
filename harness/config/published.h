#pragma once

#include <optional>
#include <string>
#include <vector>

#include "core/io/yaml.h"
#include "harness/config/cell_spec.h"
#include "metrics/metric.h"
#include "results/analysis/reproduction.h"

namespace lexgrid {

/// One row of a paper's table.
struct PublishedRow {
  std::string name;
  /// The places of the experiment's cells that it describes. There is one, unless `--set` has changed the grid.
  std::vector<std::size_t> cells;
  /// Empty for a system's own scores.
  std::string oracle;
  /// One for each metric of the table.
  std::vector<double> values;
  std::vector<std::string> notes;
  /// Sentences on what stands in for the paper's resources in any run of the row.
  std::vector<std::string> stand_ins;
  /// On the leaderboard, or 0.
  std::size_t rank = 0;
};

struct Published {
  std::string source;
  /// The greatest difference that still matches.
  double tolerance = 0;
  std::vector<Metric> metrics;
  std::vector<std::string> notes;
  std::vector<PublishedRow> rows;
  std::vector<Lead> leads;
};

/// Unless the grid `is_changed` from the file's own, each row must describe exactly one cell.
Published parse_published(const Node& table, const std::vector<CellSpec>& cells, bool is_changed);

}  // namespace lexgrid
