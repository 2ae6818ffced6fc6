#include "metrics/metric.h"

#include <cmath>

#include "core/error.h"
#include "core/suggest.h"
#include "core/text.h"

namespace lexgrid {
namespace {

Metric at(const MetricFamily& family, std::size_t k) {
  return {fmt::format("{}{}{}", family.prefix, k, family.suffix), &family, k};
}

Metric accuracy_at_1() {
  return {"ACC@1", &potential, 1};
}

}  // namespace

std::vector<const MetricFamily*> metric_families() {
  return {&average_precision, &potential, &accuracy_at_top1, &precision_at_k, &recall};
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
  for (const MetricFamily* family : metric_families()) {
    for (std::size_t k = 1; k <= 10; ++k) metrics.push_back(at(*family, k));
  }
  return metrics;
}

Metric parse_metric(std::string_view name) {
  const std::string typed = lowercase(trim(name));
  if (typed == "acc@1") return accuracy_at_1();

  const auto parts = split(typed, '@');
  const std::size_t k = parts.size() > 1 ? parse_number<std::size_t>(parts[1]).value_or(0) : 0;
  if (k > 0 && typed == fmt::format("acc@{}@top1", k)) return at(accuracy_at_top1, k);
  std::vector<std::string> choices{"ACC@1"};
  for (const MetricFamily* family : metric_families()) {
    Metric metric = at(*family, k > 0 ? k : 3);
    if (lowercase(metric.name) == typed) return metric;
    choices.push_back(metric.name);
  }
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
  double sum = 0;
  for (const Judgement& judgement : judgements) sum += metric.score(judgement);
  return judgements.empty() ? 0 : sum / static_cast<double>(judgements.size());
}

double floor_score(double score) {
  return std::floor(score * 10000) / 10000;
}

}  // namespace lexgrid
