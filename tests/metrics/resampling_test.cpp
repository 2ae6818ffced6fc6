#include "metrics/resampling.h"

#include <nlohmann/json.hpp>

#include "tests/support/fixtures.h"

namespace lexgrid::test {
namespace {

/// Sentences of one to `longest` instances.
std::vector<std::size_t> random_clusters(Random& random, std::size_t count, std::size_t longest) {
  std::vector<std::size_t> clusters;
  for (std::size_t cluster = 0; cluster < count; ++cluster)
    clusters.insert(clusters.end(), 1 + random.below(longest), cluster);
  return clusters;
}

/// Differences of two runs' hits, the same within a sentence. The second run has `lead` more in a hundred.
std::vector<double> random_differences(Random& random, const std::vector<std::size_t>& clusters, std::size_t lead) {
  std::vector<double> differences;
  for (std::size_t i = 0; i < clusters.size(); ++i) {
    if (i > 0 && clusters[i] == clusters[i - 1]) {
      differences.push_back(differences.back());
      continue;
    }
    const double second = random.below(100) < 50 + lead ? 1 : 0;
    differences.push_back(second - static_cast<double>(random.below(2)));
  }
  return differences;
}

TEST(Resampling, AMeanOverDatasetsAgreesWithSciPy) {
  REQUIRE_PYTHON();
  Random random(2);
  std::vector<Stratum> strata;
  std::vector<std::vector<double>> samples;
  for (const auto& [size, lead, weight] : {std::tuple(40, 30, 0.3), std::tuple(900, 0, 0.7)}) {
    const auto clusters = random_clusters(random, size, 1);
    strata.push_back({{samples.emplace_back(random_differences(random, clusters, lead))}, clusters, weight});
  }
  constexpr std::size_t resamples = 20'000;
  const auto reference =
      ask_results_reference("weighted_mean", {{"strata", samples}, {"weights", {0.3, 0.7}}, {"resamples", resamples}});
  const Estimate ours = estimate_weighted_means(strata, {resamples}).at(0);
  EXPECT_NEAR(ours.mean, 0.3 * mean_of(samples[0]) + 0.7 * mean_of(samples[1]), score_rounding);
  // Each bound is four standard errors of the difference between two such estimates.
  const double of_quantile = 4 * 2.67 * reference["error"].get<double>() * std::sqrt(2.0 / resamples);
  EXPECT_NEAR(ours.low, reference["low"], of_quantile);
  EXPECT_NEAR(ours.high, reference["high"], of_quantile);
  const double p_value = reference["randomisation"];
  EXPECT_NEAR(ours.randomisation_p, p_value, 4 * std::sqrt(3 * p_value / resamples));
}

TEST(Resampling, AgreesWithSciPyAndStatsmodels) {
  REQUIRE_PYTHON();
  Random random(1);
  const auto clusters = random_clusters(random, 300, 3);
  std::vector<std::vector<double>> series;
  for (const std::size_t lead : {0, 0, 3, 5, 8, 10, 15}) series.push_back(random_differences(random, clusters, lead));
  for (double& value : series[2]) value *= static_cast<double>(random.below(19)) / 18;
  constexpr std::size_t resamples = 20'000;
  const auto reference =
      ask_results_reference("resampled", {{"series", series}, {"clusters", clusters}, {"resamples", resamples}});

  const std::vector<Estimate> ours = estimate_means(series, clusters, {resamples});
  std::vector<double> their_p_values;
  for (std::size_t i = 0; i < series.size(); ++i) {
    const nlohmann::json& theirs = reference["estimates"][i];
    // Four standard errors of a difference. SciPy doubles one tail, which has twice our variance.
    const auto tolerance = [](double p) { return 4 * std::sqrt(3 * p / resamples) + 2.0 / resamples; };
    EXPECT_NEAR(ours[i].randomisation_p, theirs["randomisation"], tolerance(theirs["randomisation"])) << i;
    EXPECT_NEAR(ours[i].bootstrap_p, theirs["bootstrap"], tolerance(theirs["bootstrap"])) << i;
    // Likewise for the quantile 0.025, whose standard error is 2.7 / sqrt(resamples) of the mean's.
    const double reach = 4 * 2.7 * std::sqrt(2.0 / resamples) * theirs["error"].get<double>();
    EXPECT_NEAR(ours[i].low, theirs["low"], reach) << i;
    EXPECT_NEAR(ours[i].high, theirs["high"], reach) << i;
    their_p_values.push_back(theirs["randomisation"]);
  }
  EXPECT_LT(largest_difference(holm(their_p_values), reference["holm"].get<std::vector<double>>()), 1e-15);
}

TEST(Resampling, RejectsATrueNullOnceInTwentyOnlyIfSentencesStayTogether) {
  Random random(2);
  const auto clusters = random_clusters(random, 300, 4);
  std::vector<std::vector<double>> series(2000);
  for (std::vector<double>& differences : series) differences = random_differences(random, clusters, 0);
  const auto rejected = [&](const std::vector<std::size_t>& together, double Estimate::* p_value) {
    const std::vector<Estimate> estimates = estimate_means(series, together, {2000});
    const auto count = std::ranges::count_if(estimates, [&](const Estimate& one) { return one.*p_value < 0.05; });
    std::cout << count << " of " << estimates.size() << " rejected\n";
    return static_cast<double>(count) / static_cast<double>(estimates.size());
  };
  EXPECT_NEAR(rejected(clusters, &Estimate::randomisation_p), 0.05, 0.015);
  EXPECT_NEAR(rejected(clusters, &Estimate::bootstrap_p), 0.05, 0.015);

  std::vector<std::size_t> apart(clusters.size());
  std::iota(apart.begin(), apart.end(), 0);
  EXPECT_GT(rejected(apart, &Estimate::randomisation_p), 0.15);
}

TEST(Resampling, AnEstimateDependsOnItsOwnSeriesAndTheSeedAlone) {
  Random random(3);
  const auto clusters = random_clusters(random, 50, 2);
  std::vector<std::vector<double>> series(40);
  for (std::vector<double>& differences : series) differences = random_differences(random, clusters, 10);
  const auto last = [&](std::size_t count, std::uint64_t seed) {
    const Estimate one = estimate_means(std::span(series).last(count), clusters, {500, seed}).back();
    return std::vector{one.low, one.high, one.randomisation_p, one.bootstrap_p};
  };
  EXPECT_EQ(last(1, 0), last(40, 0));
  EXPECT_NE(last(1, 0), last(1, 1));
}

TEST(Resampling, ASeedGivesWhatPlainLoopsOverTheStandardEngineGive) {
  // The sizes lie on both sides of the number of clusters that are taken at once.
  for (const std::size_t size : {1, 7, 512, 1100}) {
    Random random(size);
    std::vector<double> values(size);
    for (double& value : values) value = static_cast<double>(random.below(9)) - 4;
    std::vector<std::size_t> clusters(size);
    std::iota(clusters.begin(), clusters.end(), 0);
    const Resampling resampling{.resamples = 41, .seed = size};
    std::mt19937_64 engine(resampling.seed);
    std::vector<double> drawn(resampling.resamples);
    double as_far = 0;
    for (double& mean : drawn) {
      double flipped = 0;
      for (const double value : values) {
        const std::uint64_t number = engine();
        mean += values[number % size] / static_cast<double>(size);
        flipped += number >> 63U == 1 ? value : -value;
      }
      as_far += std::abs(flipped) >= std::abs(std::accumulate(values.begin(), values.end(), 0.0)) ? 1 : 0;
    }
    std::ranges::sort(drawn);
    const Estimate estimate = estimate_means({&values, 1}, clusters, resampling).at(0);
    EXPECT_NEAR(estimate.low, drawn[1], 1e-12) << size;
    EXPECT_NEAR(estimate.high, drawn[39], 1e-12) << size;
    EXPECT_EQ(estimate.randomisation_p, (as_far + 1) / 42) << size;
  }
}

TEST(Resampling, EqualRunsNeverDiffer) {
  const Estimate same =
      estimate_means(std::vector(1, std::vector(5, 0.0)), std::vector<std::size_t>{0, 1, 1, 2, 3}, {}).front();
  EXPECT_THAT((std::vector{same.mean, same.low, same.high, same.randomisation_p, same.bootstrap_p}),
              ElementsAre(0, 0, 0, 1, 1));
}

TEST(Resampling, InstancesOfOneSentenceShareACluster) {
  const std::vector<Instance> instances{{"en", "a b", "a"}, {"en", "c d", "c"}, {"en", "a b", "b"}};
  EXPECT_THAT(sentence_clusters(instances), ElementsAre(0, 1, 0));
}

}  // namespace
}  // namespace lexgrid::test
