#include "metrics/metric.h"

#include <algorithm>
#include <array>
#include <cmath>

#include <fmt/ranges.h>

#include "core/error.h"
#include "core/suggest.h"
#include "core/text.h"

namespace lexgrid {
namespace {

Metric at(const MetricFamily& family, std::size_t k) {
  if (!family.takes_k()) return {std::string(family.prefix), &family};
  return {fmt::format("{}{}{}", family.prefix, k, family.suffix), &family, k};
}

Metric accuracy_at_1() {
  return {"ACC@1", &potential, 1};
}

constexpr std::array tsar_families{&average_precision, &potential, &accuracy_at_top1, &precision_at_k, &recall};

/// Returns 0 where the name has none.
std::size_t k_of(std::string_view name) {
  const auto parts = split(name, '@');
  return parts.size() > 1 ? parse_number<std::size_t>(parts[1]).value_or(0) : 0;
}

Tally tally_of(const Metric& metric, std::span<const Judgement> judgements) {
  Tally tally;
  for (const Judgement& judgement : judgements) tally += Tally::of(metric, judgement);
  return tally;
}

}  // namespace

std::string MetricFamily::general_name() const {
  return fmt::format("{}{}{}", prefix, takes_k() ? "K" : "", suffix);
}

bool Metric::is_defined_by(ScoringRule rule) const {
  return family->rules.empty() || std::ranges::count(family->rules, rule) > 0;
}

void Metric::require_defined_by(ScoringRule rule, std::string_view data) const {
  if (is_defined_by(rule)) return;
  std::vector<std::string> names(family->rules.size());
  std::ranges::transform(family->rules, names.begin(), [](ScoringRule own) { return name_of(own); });
  throw Error("{} needs data that is scored by the rule {}, and {} has the rule {}", name, fmt::join(names, " or "),
              data, name_of(rule));
}

std::vector<const MetricFamily*> metric_families() {
  std::vector<const MetricFamily*> all(tsar_families.begin(), tsar_families.end());
  all.insert(all.end(), {&lexsubgen_precision, &lexsubgen_recall});
  for (const auto* families : {&measure_families(), &swords_families()}) {
    for (const MetricFamily& family : *families) all.push_back(&family);
  }
  return all;
}

std::vector<Metric> official_metrics() {
  std::vector<Metric> metrics{accuracy_at_1()};
  for (const std::size_t k : {3, 5, 10}) metrics.push_back(at(average_precision, k));
  for (const std::size_t k : {3, 5, 10}) metrics.push_back(at(potential, k));
  for (const std::size_t k : {1, 2, 3}) metrics.push_back(at(accuracy_at_top1, k));
  return metrics;
}

std::vector<Metric> extended_metrics() {
  std::vector<Metric> metrics{accuracy_at_1()};
  for (const MetricFamily* family : tsar_families) {
    for (std::size_t k = 1; k <= 10; ++k) metrics.push_back(at(*family, k));
  }
  return metrics;
}

std::optional<Metric> find_metric(std::string_view name) {
  const std::string typed = lowercase(trim(name));
  if (typed == "acc@1") return accuracy_at_1();
  const std::size_t k = k_of(typed);
  if (k > 0 && typed == fmt::format("acc@{}@top1", k)) return at(accuracy_at_top1, k);
  for (const MetricFamily* family : metric_families()) {
    if (family->takes_k() != (k > 0)) continue;
    if (Metric metric = at(*family, k); lowercase(metric.name) == typed) return metric;
  }
  return std::nullopt;
}

Metric parse_metric(std::string_view name) {
  if (std::optional<Metric> metric = find_metric(name)) return std::move(*metric);
  const std::size_t k = k_of(trim(name));
  std::vector<std::string> choices{"ACC@1"};
  for (const MetricFamily* family : metric_families()) choices.push_back(at(*family, k > 0 ? k : 3).name);
  throw Error("{}", unknown_name("metric", trim(name), choices));
}

std::vector<Metric> parse_metrics(std::string_view names) {
  std::vector<Metric> metrics;
  for (const std::string_view name : split(names, ',')) {
    const std::string typed = lowercase(trim(name));
    if (typed == "official" || typed == "all") {
      const auto set = typed == "all" ? extended_metrics() : official_metrics();
      metrics.insert(metrics.end(), set.begin(), set.end());
    } else {
      metrics.push_back(parse_metric(name));
    }
  }
  return metrics;
}

double mean_score(const Metric& metric, std::span<const Judgement> judgements) {
  return tally_of(metric, judgements).mean();
}

double mean_score(const Metric& metric, std::span<const Judgement> judgements, std::vector<double>& scores) {
  scores.resize(judgements.size());
  Tally tally;
  for (std::size_t i = 0; i < judgements.size(); ++i) {
    const double weight = metric.weight(judgements[i]);
    const double score = metric.score(judgements[i]);
    tally += {weight * score, weight};
    scores[i] = weight > 0 ? score : NAN;
  }
  return tally.mean();
}

std::vector<double> linearised_scores(const Metric& metric, std::span<const Judgement> judgements) {
  std::vector<double> values(judgements.size());
  std::ranges::transform(judgements, values.begin(), [&](const Judgement& one) { return metric.score(one); });
  if (metric.family->weight == nullptr) return values;
  const Tally all = tally_of(metric, judgements);
  if (all.weight == 0) return values;
  const double usual_weight = all.weight / static_cast<double>(values.size());
  for (std::size_t i = 0; i < values.size(); ++i)
    values[i] = all.mean() + (values[i] - all.mean()) * metric.weight(judgements[i]) / usual_weight;
  return values;
}

double floor_score(double score) {
  return std::floor(score * 10000) / 10000;
}

}  // namespace lexgrid
