#include "results/statistics/significance.h"

#include <algorithm>

#include <fmt/format.h>

#include "core/text.h"

namespace lexgrid {
namespace {

std::vector<ScoredSystem::Part> parts_of(const ScoredSystem& system) {
  return system.parts.empty() ? std::vector<ScoredSystem::Part>{{&system}} : system.parts;
}

void subtract(std::vector<std::vector<double>>& scores, const std::vector<std::vector<double>>& base) {
  for (std::size_t metric = 0; metric < base.size(); ++metric)
    std::ranges::transform(scores[metric], base[metric], scores[metric].begin(), std::minus());
}

void count_wins(std::span<const double> differences, Difference& counted) {
  for (const double difference : differences) {
    std::size_t& unequal = difference > 0 ? counted.wins : counted.losses;
    ++(std::abs(difference) > score_rounding ? unequal : counted.ties);
  }
}

/// One for each system and metric. The baseline's scores, if there is one, are subtracted.
std::vector<Difference> differences_of(const RunReader& reader, std::span<const ScoredSystem* const> systems,
                                       const ScoredSystem* baseline, std::span<const Metric> metrics,
                                       const Resampling& resampling) {
  std::vector<Difference> differences(systems.size() * metrics.size());
  std::vector<Stratum> strata;
  for (const auto& [first, weight] : parts_of(*systems.front())) {
    const std::size_t place = strata.size();
    Stratum& stratum =
        strata.emplace_back(Stratum{{}, sentence_clusters(reader.instances(first->run().dataset_digest)), weight});
    const InstanceScores base = baseline == nullptr
                                    ? InstanceScores()
                                    : instance_scores(reader, *parts_of(*baseline).at(place).system, metrics);
    for (const ScoredSystem* system : systems) {
      auto [own, linearised] = instance_scores(reader, *parts_of(*system).at(place).system, metrics);
      subtract(own, base.own);
      subtract(linearised, base.linearised);
      for (std::size_t metric = 0; metric < metrics.size(); ++metric)
        count_wins(own[metric], differences[stratum.series.size() + metric]);
      std::ranges::move(linearised, std::back_inserter(stratum.series));
    }
  }
  const std::vector<Estimate> estimates = estimate_weighted_means(strata, resampling);
  for (std::size_t i = 0; i < estimates.size(); ++i) differences[i].estimate = estimates[i];
  return differences;
}

/// For each metric, each system's difference from the baseline, or from zero where there is none.
std::vector<std::vector<Difference>> resample(const RunReader& reader, std::span<const ScoredSystem* const> systems,
                                              const ScoredSystem* baseline, std::span<const Metric> metrics,
                                              const Resampling& resampling) {
  constexpr std::size_t systems_in_memory = 32;
  std::vector<std::vector<Difference>> families(metrics.size());
  for (std::size_t start = 0; start < systems.size(); start += systems_in_memory) {
    const auto some = systems.subspan(start, std::min(systems_in_memory, systems.size() - start));
    const std::vector<Difference> differences = differences_of(reader, some, baseline, metrics, resampling);
    for (std::size_t i = 0; i < differences.size(); ++i) families[i % metrics.size()].push_back(differences[i]);
  }
  return families;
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
  auto families = resample(reader, others, &baseline, metrics, testing.resampling);
  for (std::vector<Difference>& family : families) correct(family, testing.test);
  return families;
}

std::vector<std::vector<Estimate>> estimate_scores(const RunReader& reader,
                                                   std::span<const ScoredSystem* const> systems,
                                                   std::span<const Metric> metrics, const Resampling& resampling) {
  std::vector<std::vector<Estimate>> estimates(systems.size());
  for (const auto& family : resample(reader, systems, nullptr, metrics, resampling)) {
    for (std::size_t i = 0; i < systems.size(); ++i) estimates[i].push_back(family[i].estimate);
  }
  return estimates;
}

std::vector<std::string> doubts_about(const RunReader& reader, const ScoredSystem& system, std::size_t tests,
                                      const Resampling& resampling, bool uses_bootstrap) {
  constexpr std::size_t enough_sentences = 100;
  std::vector<std::string> doubts;
  if (uses_bootstrap && system.parts.empty()) {
    const std::size_t sentences =
        std::ranges::max(sentence_clusters(reader.instances(system.run().dataset_digest))) + 1;
    if (sentences < enough_sentences) {
      doubts.push_back(fmt::format("{} has only {}, on which the bootstrap is too confident.", system.data_name(),
                                   counted(sentences, "sentence")));
    }
  }
  if (static_cast<double>(tests) / static_cast<double>(resampling.resamples + 1) >= resampling.alpha) {
    doubts.push_back(
        fmt::format("With {} tests, none can pass the correction on so few resamples; raise --resamples.", tests));
  }
  return doubts;
}

}  // namespace lexgrid
