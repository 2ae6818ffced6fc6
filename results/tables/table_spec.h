#pragma once

#include <optional>
#include <string>
#include <vector>

#include "metrics/conventions.h"
#include "results/selection/named_systems.h"
#include "results/tables/style.h"

namespace lexgrid {

/// By a metric, or else by a field.
struct Ordering {
  std::optional<Metric> metric;
  Field field;
  bool descending = false;
};

/// How the scores on several datasets become one.
enum class DataMean {
  none,
  macro,   ///< Each dataset counts equally.
  pooled,  ///< Each instance counts equally.
};

struct TableSpec {
  /// Where there are none, `for_runs` takes those that the data's rule has for this `use`.
  std::vector<Metric> metrics;
  MetricUse use = MetricUse::table;
  /// Without any, each system has a row, labelled by the fields on which they differ.
  Fields rows;
  Fields columns;
  /// Unset, a table that is neither laid out nor ordered is grouped by experiment.
  std::optional<Fields> groups;
  std::vector<Ordering> order;
  /// Whether `for_runs` puts the best by the first metric first, where there is no order.
  bool best_first = false;
  /// Each system has a row for each of these.
  std::vector<std::string> oracles{no_oracle};
  bool over_seeds = false;
  /// Of several systems in one cell, keep the best and mark it. Otherwise they are an error.
  bool best = false;
  /// 0 keeps all.
  std::size_t top = 0;
  bool show_ids = true;
  bool ranks = false;
  /// Add the leaderboards' own rows.
  bool quotes = false;
  /// What `match_runs` takes. Empty for no tests.
  std::string baseline;
  /// The systems to show, in this order and under these names. Empty for all.
  std::vector<NamedSystem> systems;
  /// Whether the rows are named after their difference from the baseline.
  bool is_ablation = false;
  DataMean mean = DataMean::none;
  bool differences = false;
  bool intervals = false;
  bool second_best = false;
  Testing testing;
  Style style;

  bool has_bounds() const { return oracles != std::vector<std::string>{no_oracle}; }
  bool names_systems() const { return !systems.empty() || is_ablation; }

  /// What `best` and `top` go by: the first metric of the order, else of the table.
  const Metric& deciding_metric() const {
    for (const Ordering& ordering : order) {
      if (ordering.metric) return *ordering.metric;
    }
    return metrics.front();
  }
};

/// The rule whose conventions suit these runs: their own, or TSAR's where they have several.
ScoringRule shared_rule(std::span<const StoredRun> runs);

/// Fills in what the spec leaves to the data: the metrics, the order that follows from them, and the rounding.
TableSpec for_runs(TableSpec spec, std::span<const StoredRun> runs);

}  // namespace lexgrid
