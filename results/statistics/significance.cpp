#include "results/statistics/significance.h"

#include <algorithm>

#include <fmt/format.h>

#include "core/text.h"

namespace lexgrid {
namespace {

Difference tally(const Estimate& estimate, std::span<const double> differences) {
  Difference tallied{estimate};
  for (const double difference : differences) {
    if (difference > score_rounding) ++tallied.wins;
    if (difference < -score_rounding) ++tallied.losses;
  }
  tallied.ties = differences.size() - tallied.wins - tallied.losses;
  return tallied;
}

void correct(std::vector<Difference>& family, PairedTest test) {
  std::vector<double> p_values(family.size());
  std::ranges::transform(family, p_values.begin(), [&](const Difference& one) {
    return test == PairedTest::bootstrap ? one.estimate.bootstrap_p : one.estimate.randomisation_p;
  });
  const std::vector<double> adjusted = holm(p_values);
  for (std::size_t i = 0; i < family.size(); ++i) family[i].adjusted_p = adjusted[i];
}

}  // namespace

std::vector<std::vector<Difference>> test_against(const RunReader& reader, const ScoredSystem& baseline,
                                                  std::span<const ScoredSystem* const> others,
                                                  std::span<const Metric> metrics, const Testing& testing) {
  const std::vector<std::size_t> clusters = sentence_clusters(reader.dataset(baseline.run()).instances);
  const auto base = instance_scores(reader, baseline, metrics);
  std::vector<std::vector<Difference>> families(metrics.size());

  constexpr std::size_t systems_in_memory = 32;
  for (std::size_t start = 0; start < others.size(); start += systems_in_memory) {
    std::vector<std::vector<double>> series;
    for (const ScoredSystem* other : others.subspan(start, std::min(systems_in_memory, others.size() - start))) {
      auto own = instance_scores(reader, *other, metrics);
      for (std::size_t metric = 0; metric < metrics.size(); ++metric) {
        std::ranges::transform(own[metric], base[metric], own[metric].begin(), std::minus());
        series.push_back(std::move(own[metric]));
      }
    }
    const std::vector<Estimate> estimates = estimate_means(series, clusters, testing.resampling);
    for (std::size_t i = 0; i < series.size(); ++i)
      families[i % metrics.size()].push_back(tally(estimates[i], series[i]));
  }
  for (std::vector<Difference>& family : families) correct(family, testing.test);
  return families;
}

std::vector<std::string> doubts_about(const RunReader& reader, const ScoredSystem& baseline, std::size_t tests,
                                      const Testing& testing) {
  constexpr std::size_t enough_sentences = 100;
  std::vector<std::string> doubts;
  const std::size_t sentences = std::ranges::max(sentence_clusters(reader.dataset(baseline.run()).instances)) + 1;
  if (sentences < enough_sentences) {
    doubts.push_back(fmt::format("{} has only {}: the bootstrap's intervals are then too narrow and its p too low.",
                                 baseline.run().data_name, counted(sentences, "sentence")));
  }
  if (static_cast<double>(tests) / static_cast<double>(testing.resampling.resamples + 1) >= testing.resampling.alpha) {
    doubts.push_back(
        fmt::format("With {} tests, none can pass the correction on so few resamples; raise --resamples.", tests));
  }
  return doubts;
}

}  // namespace lexgrid
