#pragma once

#include <cstddef>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "metrics/judgement.h"

namespace lexgrid {

/// Part of every run's key. Raise it with any change to judging, a metric or an oracle.
inline constexpr std::size_t scoring_version = 2;

struct MetricFamily {
  /// A metric's name is the prefix, K, then the suffix. A prefix that does not end in "@" is a whole name, with no K.
  std::string_view prefix;
  std::string_view suffix;
  std::string_view definition;
  /// The score of one instance.
  double (*score)(const Judgement& judgement, std::size_t k);
  /// How much that counts in a mean, where instances do not all count once.
  double (*weight)(const Judgement& judgement, std::size_t k) = nullptr;
  /// The rules that define it. Empty for all.
  std::vector<ScoringRule> rules;

  bool takes_k() const { return prefix.ends_with('@'); }
  /// Such as "MAP@K".
  std::string general_name() const;
};

extern const MetricFamily average_precision;
extern const MetricFamily potential;
extern const MetricFamily accuracy_at_top1;
extern const MetricFamily precision_at_k;
extern const MetricFamily recall;
extern const MetricFamily lexsubgen_precision;
extern const MetricFamily lexsubgen_recall;
/// GAP, and SemEval-2007's best and oot.
const std::vector<MetricFamily>& measure_families();
const std::vector<MetricFamily>& swords_families();

std::vector<const MetricFamily*> metric_families();

struct Metric {
  std::string name;
  const MetricFamily* family = nullptr;
  /// 0 for one that takes none.
  std::size_t k = 0;

  /// These two take a judgement under a rule that defines the metric.
  double score(const Judgement& judgement) const { return family->score(judgement, k); }
  double weight(const Judgement& judgement) const {
    return family->weight == nullptr ? 1 : family->weight(judgement, k);
  }

  bool is_defined_by(ScoringRule rule) const;
  /// Throws where it is not, naming the `data` that has the rule.
  void require_defined_by(ScoringRule rule, std::string_view data) const;
};

/// A weighted mean of scores, as it is added up.
struct Tally {
  double sum = 0;
  double weight = 0;

  static Tally of(const Metric& metric, const Judgement& judgement) {
    const double weight = metric.weight(judgement);
    return {weight * metric.score(judgement), weight};
  }
  Tally& operator+=(const Tally& other) { return *this = {sum + other.sum, weight + other.weight}; }
  double mean() const { return weight == 0 ? 0 : sum / weight; }
};

/// The ten of the official report.
std::vector<Metric> official_metrics();
/// The 51 of the extended leaderboard: ACC@1, and each family for K from 1 to 10.
std::vector<Metric> extended_metrics();

/// Empty for a name that is no metric's.
std::optional<Metric> find_metric(std::string_view name);
/// Takes any letter case, and the leaderboard's spelling ACC@K@Top1. Throws with a suggestion.
Metric parse_metric(std::string_view name);
/// Names split by commas. "official" and "all" stand for the two sets above.
std::vector<Metric> parse_metrics(std::string_view names);

/// Adds up in the order given, as the organisers' script does: another order can change a floored last digit.
double mean_score(const Metric& metric, std::span<const Judgement> judgements);
/// Also puts each instance's score in `scores`, with NaN for one that the mean leaves out.
double mean_score(const Metric& metric, std::span<const Judgement> judgements, std::vector<double>& scores);

/// For each instance, a value such that the plain mean of the values is the metric's score. Resampling the values is
/// then, to first order, resampling the instances. Where all instances count once, they are the instances' scores.
std::vector<double> linearised_scores(const Metric& metric, std::span<const Judgement> judgements);

/// Floored to four decimals, as the organisers print scores.
double floor_score(double score);

}  // namespace lexgrid
