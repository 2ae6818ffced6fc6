#pragma once

#include <cstddef>
#include <memory>
#include <string>
#include <vector>

#include "harness/config/axis_values.h"

namespace lexgrid {

struct GeneratorSpec {
  ModelSpec model;
  Choice context;
};

/// A pool stands in the model column under this prefix.
inline constexpr const char* pool_prefix = "pool:";

/// The context labels of a pool and of a generator, which have no context of their own.
inline constexpr const char* pool_context = "pool";
inline constexpr const char* generator_context = "generator";

/// Where a cell's candidate lists come from: one (model, context) pair, or a named pool of them.
struct SourceSpec {
  std::string model_label;
  std::string context_label;
  std::vector<GeneratorSpec> generators;
  bool is_pool = false;
};

/// One point of the grid. Cells share their axis values.
struct CellSpec {
  std::shared_ptr<const DatasetSpec> dataset;
  std::shared_ptr<const SourceSpec> source;
  std::shared_ptr<const Chain> filter;
  std::shared_ptr<const Chain> ranker;
  std::shared_ptr<const Chain> post_filter;
  std::size_t candidates = 0;
  std::string precision = full_precision;
  /// Never null. Of a feature with several settings, it has one.
  std::shared_ptr<const NamedFeatures> features;
};

}  // namespace lexgrid
