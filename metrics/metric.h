#pragma once

#include <cstddef>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "metrics/judgement.h"

namespace lexgrid {

/// Part of every run's key. Raise it with any change to judging, a metric or an oracle.
inline constexpr std::size_t scoring_version = 2;

struct MetricFamily {
  /// A metric's name is the prefix, K, then the suffix.
  std::string_view prefix;
  std::string_view suffix;
  std::string_view definition;
  /// The score of one instance.
  double (*score)(const Judgement& judgement, std::size_t k);
};

extern const MetricFamily average_precision;
extern const MetricFamily potential;
extern const MetricFamily accuracy_at_top1;
extern const MetricFamily precision_at_k;
extern const MetricFamily recall;

std::vector<const MetricFamily*> metric_families();

struct Metric {
  std::string name;
  const MetricFamily* family = nullptr;
  std::size_t k = 0;

  double score(const Judgement& judgement) const { return family->score(judgement, k); }
};

/// The ten of the official report.
std::vector<Metric> official_metrics();
/// The 51 of the extended leaderboard: ACC@1, and each family for K from 1 to 10.
std::vector<Metric> extended_metrics();

/// Takes any letter case, and the leaderboard's spelling ACC@K@Top1. Throws with a suggestion.
Metric parse_metric(std::string_view name);
/// Names split by commas. "official" and "all" stand for the two sets above.
std::vector<Metric> parse_metrics(std::string_view names);

/// Adds up in the order given, as the organisers' script does: another order can change a floored last digit.
double mean_score(const Metric& metric, std::span<const Judgement> judgements);

/// Floored to four decimals, as the organisers print scores.
double floor_score(double score);

}  // namespace lexgrid
