#pragma once

#include <vector>

#include "metrics/metric.h"

// How the papers of each benchmark report their scores, which lexgrid follows unless it is told otherwise.
namespace lexgrid {

/// What the metrics are wanted for.
enum class MetricUse {
  table,
  /// The few of a comparison or a breakdown.
  summary,
  /// These three give one metric: the one that decides, one that shows the oracles' gaps, and one to draw against K.
  headline,
  bounds,
  against_k,
  /// Those that every run stores.
  stored,
};

std::vector<Metric> default_metrics(ScoringRule rule, MetricUse use);

/// To four decimals, as the rule's own scorer prints it. Those of lexical substitution round, and the others floor.
double official_score(double score, ScoringRule rule);

}  // namespace lexgrid
