#include "metrics/resampling.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <numeric>
#include <random>
#include <string_view>
#include <unordered_map>

namespace lexgrid {
namespace {

/// So many series share one pass over the random draws, and are added up side by side.
constexpr std::size_t lanes = 32;
using Sums = std::array<double, lanes>;

struct Cluster {
  Sums sums{};
  std::size_t size = 0;
};

std::vector<Cluster> sum_clusters(std::span<const std::vector<double>> series, std::span<const std::size_t> clusters) {
  std::vector<Cluster> summed(std::ranges::max(clusters) + 1);
  for (std::size_t i = 0; i < clusters.size(); ++i) {
    Cluster& cluster = summed[clusters[i]];
    ++cluster.size;
    for (std::size_t lane = 0; lane < series.size(); ++lane) cluster.sums[lane] += series[lane].at(i);
  }
  std::erase_if(summed, [](const Cluster& cluster) { return cluster.size == 0; });
  return summed;
}

void add(Sums& total, const Sums& part, double weight) {
  for (std::size_t lane = 0; lane < lanes; ++lane) total[lane] += weight * part[lane];
}

/// The resampled means of each series.
using Distributions = std::vector<std::vector<double>>;

/// Adds a stratum's part to the means of one resample.
void record(Distributions& means, std::size_t resample, const Sums& sums, std::size_t size, double weight) {
  for (std::size_t lane = 0; lane < means.size(); ++lane)
    means[lane][resample] += weight * (sums[lane] / static_cast<double>(size));
}

void bootstrap(std::span<const Cluster> clusters, double weight, std::mt19937_64& engine, Distributions& means) {
  for (std::size_t resample = 0; resample < means.front().size(); ++resample) {
    Sums sums{};
    std::size_t size = 0;
    for (std::size_t draw = 0; draw < clusters.size(); ++draw) {
      const Cluster& drawn = clusters[engine() % clusters.size()];
      add(sums, drawn.sums, 1);
      size += drawn.size;
    }
    record(means, resample, sums, size, weight);
  }
}

void flip_signs(std::span<const Cluster> clusters, double weight, std::mt19937_64& engine, Distributions& means) {
  for (std::size_t resample = 0; resample < means.front().size(); ++resample) {
    Sums sums{};
    std::size_t size = 0;
    for (const Cluster& cluster : clusters) {
      add(sums, cluster.sums, 2.0 * static_cast<double>(engine() >> 63U) - 1);
      size += cluster.size;
    }
    record(means, resample, sums, size, weight);
  }
}

double p_value(std::span<const double> means, double centre, double observed) {
  const auto as_far = std::ranges::count_if(
      means, [&](double mean) { return std::abs(mean - centre) >= std::abs(observed) - score_rounding; });
  return static_cast<double>(as_far + 1) / static_cast<double>(means.size() + 1);
}

/// Interpolates between the two nearest values.
double quantile(std::span<const double> sorted, double share) {
  const double place = share * static_cast<double>(sorted.size() - 1);
  const auto below = static_cast<std::size_t>(place);
  return std::lerp(sorted[below], sorted[std::min(below + 1, sorted.size() - 1)], place - std::floor(place));
}

}  // namespace

std::vector<std::size_t> sentence_clusters(std::span<const Instance> instances) {
  std::unordered_map<std::string_view, std::size_t> numbers;
  std::vector<std::size_t> clusters;
  for (const Instance& instance : instances) {
    clusters.push_back(numbers.try_emplace(instance.sentence, numbers.size()).first->second);
  }
  return clusters;
}

std::vector<Estimate> estimate_means(std::span<const std::vector<double>> series, std::span<const std::size_t> clusters,
                                     const Resampling& resampling) {
  const Stratum all{{series.begin(), series.end()}, {clusters.begin(), clusters.end()}};
  return estimate_weighted_means({&all, 1}, resampling);
}

std::vector<Estimate> estimate_weighted_means(std::span<const Stratum> strata, const Resampling& resampling) {
  std::vector<Estimate> estimates;
  const std::size_t series = strata.front().series.size();
  for (std::size_t start = 0; start < series; start += lanes) {
    const std::size_t count = std::min(lanes, series - start);
    std::vector<double> means(count);
    Distributions drawn(count, std::vector<double>(resampling.resamples));
    Distributions flipped = drawn;
    std::mt19937_64 draws(resampling.seed);
    std::mt19937_64 signs(resampling.seed);
    for (const Stratum& stratum : strata) {
      const auto part = std::span(stratum.series).subspan(start, count);
      const std::vector<Cluster> summed = sum_clusters(part, stratum.clusters);
      bootstrap(summed, stratum.weight, draws, drawn);
      flip_signs(summed, stratum.weight, signs, flipped);
      for (std::size_t lane = 0; lane < count; ++lane) means[lane] += stratum.weight * mean_of(part[lane]);
    }
    for (std::size_t lane = 0; lane < count; ++lane) {
      const double mean = means[lane];
      std::ranges::sort(drawn[lane]);
      estimates.push_back({mean, quantile(drawn[lane], resampling.alpha / 2),
                           quantile(drawn[lane], 1 - resampling.alpha / 2), p_value(flipped[lane], 0, mean),
                           p_value(drawn[lane], mean, mean)});
    }
  }
  return estimates;
}

std::vector<double> holm(std::span<const double> p_values) {
  std::vector<std::size_t> order(p_values.size());
  std::iota(order.begin(), order.end(), 0);
  std::ranges::stable_sort(order, {}, [&](std::size_t place) { return p_values[place]; });
  std::vector<double> adjusted(p_values.size());
  double highest = 0;
  for (std::size_t step = 0; step < order.size(); ++step) {
    highest = std::max(highest, static_cast<double>(order.size() - step) * p_values[order[step]]);
    adjusted[order[step]] = std::min(highest, 1.0);
  }
  return adjusted;
}

double mean_of(std::span<const double> values) {
  return std::accumulate(values.begin(), values.end(), 0.0) / static_cast<double>(values.size());
}

double standard_deviation(std::span<const double> values) {
  const double mean = mean_of(values);
  double squares = 0;
  for (const double value : values) squares += (value - mean) * (value - mean);
  return std::sqrt(squares / static_cast<double>(values.size() - 1));
}

}  // namespace lexgrid
