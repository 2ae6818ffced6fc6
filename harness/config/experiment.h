#pragma once

#include <cstddef>
#include <filesystem>
#include <memory>
#include <string>
#include <vector>

#include "harness/config/axis_values.h"
#include "metrics/metric.h"

namespace lexgrid {

struct GeneratorSpec {
  ModelSpec model;
  Choice context;
};

/// A pool stands in the model column under this prefix.
inline constexpr const char* pool_prefix = "pool:";

/// Where a cell's candidate lists come from: one (model, context) pair, or a named pool of them.
struct SourceSpec {
  std::string model_label;
  std::string context_label;
  std::vector<GeneratorSpec> generators;
};

/// One point of the grid. Cells share their axis values.
struct CellSpec {
  std::shared_ptr<const DatasetSpec> dataset;
  std::shared_ptr<const SourceSpec> source;
  std::shared_ptr<const FilterChain> filter;
  std::shared_ptr<const Choice> ranker;
  std::size_t candidates = 0;
};

struct Experiment {
  std::string name;
  /// Those to print.
  std::vector<Metric> metrics;
  std::vector<CellSpec> cells;
};

/// Reads and checks the whole file, and expands its grid. Opens no dataset or model. `settings` are `key=value`.
Experiment load_experiment(const std::filesystem::path& path, const std::vector<std::string>& settings = {});

}  // namespace lexgrid
