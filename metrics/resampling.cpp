#include "metrics/resampling.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <limits>
#include <numeric>
#include <string_view>
#include <unordered_map>
#include <utility>

#include <boost/random/mersenne_twister.hpp>

namespace lexgrid {
namespace {

/// So many series share one pass over the random draws.
constexpr std::size_t series_at_once = 64;
// So many resamples are drawn, and then added up over so many clusters at a time, that the sums read from the cache.
constexpr std::size_t resamples_at_once = 16;
constexpr std::size_t clusters_at_once = 512;
/// A sum is kept in so many parts, which any processor adds in the same order and may add side by side.
constexpr std::size_t parts = 8;
using Parts [[gnu::vector_size(parts * sizeof(double)), gnu::aligned(alignof(double)), gnu::may_alias]] = double;

const Parts& parts_at(const double* values) {
  return *reinterpret_cast<const Parts*>(values);
}

double sum_of(const Parts& split) {
  double sum = 0;
  for (std::size_t part = 0; part < parts; ++part) sum += split[part];
  return sum;
}

// What such a function calls is inlined, so that it gets the wide instructions too. Clang refuses that combination.
#if defined(__x86_64__) && !defined(__clang__)
#define LEXGRID_WIDEST_VECTORS [[gnu::target_clones("arch=x86-64-v4", "arch=x86-64-v3", "default"), gnu::flatten]]
#else
#define LEXGRID_WIDEST_VECTORS
#endif

/// Each series added up by cluster, and then the clusters' sizes. All are filled up with zeros to whole `parts`.
struct ClusterSums {
  ClusterSums(std::span<const std::vector<double>> series, std::span<const std::size_t> cluster_of) {
    std::vector<std::size_t> places(std::ranges::max(cluster_of) + 1);
    for (const std::size_t cluster : cluster_of) places[cluster] = 1;
    for (std::size_t& place : places) clusters += std::exchange(place, clusters);
    padded = (clusters + parts - 1) / parts * parts;
    columns.assign(series.size() + 1, std::vector<double>(padded));
    for (std::size_t i = 0; i < cluster_of.size(); ++i) {
      for (std::size_t one = 0; one < series.size(); ++one) columns[one][places[cluster_of[i]]] += series[one].at(i);
      ++columns.back()[places[cluster_of[i]]];
    }
  }

  std::size_t clusters = 0;
  std::size_t padded = 0;
  std::vector<std::vector<double>> columns;
};

/// How much each cluster counts in one resample: how often the bootstrap drew it, and its random sign.
struct Resample {
  /// The chance of drawing one cluster 256 times is below 10⁻⁵⁰⁰.
  std::vector<std::uint8_t> counts;
  std::vector<std::int8_t> signs;
};

/// One number of the engine gives both a draw and a sign. The two tests are never combined, so they may share it.
LEXGRID_WIDEST_VECTORS void draw(std::size_t clusters, boost::random::mt19937_64& engine, Resample& resample) {
  std::ranges::fill(resample.counts, 0);
  const std::uint64_t inverse = std::numeric_limits<std::uint64_t>::max() / clusters;
  std::uint8_t* const counts = resample.counts.data();
  std::array<std::uint64_t, clusters_at_once> numbers;  // NOLINT(*-member-init)
  for (std::size_t first = 0; first < clusters; first += numbers.size()) {
    const auto taken = std::span(numbers).first(std::min(numbers.size(), clusters - first));
    std::ranges::generate(taken, std::ref(engine));
    std::ranges::transform(taken, &resample.signs[first], [](std::uint64_t number) {
      return static_cast<std::int8_t>(2 * static_cast<int>(number >> 63U) - 1);
    });
    for (const std::uint64_t number : taken) {
      // This is `number % clusters` without a division. The quotient is right or one too small.
      const std::uint64_t rest = number - static_cast<std::uint64_t>(__uint128_t{number} * inverse >> 64U) * clusters;
      ++counts[std::min(rest, rest - clusters)];
    }
  }
}

/// A column's sums under the two weightings of a resample.
struct Totals {
  Parts drawn{};
  Parts flipped{};
};

/// Adds the clusters from `first` on, as many as are taken at once, to the totals of every column.
LEXGRID_WIDEST_VECTORS void add_clusters(const ClusterSums& sums, std::size_t first, const Resample& resample,
                                         Totals* totals) {
  const std::size_t count = std::min(clusters_at_once, sums.padded - first);
  std::array<double, clusters_at_once> counts;  // NOLINT(*-member-init)
  std::array<double, clusters_at_once> signs;   // NOLINT(*-member-init)
  std::copy_n(&resample.counts[first], count, counts.begin());
  std::copy_n(&resample.signs[first], count, signs.begin());
  for (const std::vector<double>& column : sums.columns) {
    Totals own = *totals;
    for (std::size_t start = 0; start < count; start += parts) {
      own.drawn += parts_at(&counts[start]) * parts_at(&column[first + start]);
      own.flipped += parts_at(&signs[start]) * parts_at(&column[first + start]);
    }
    *totals++ = own;
  }
}

/// The resampled means of each series.
struct Distributions {
  std::vector<std::vector<double>> drawn;
  std::vector<std::vector<double>> flipped;
};

/// Adds a stratum's part to the means of every resample.
void resample_stratum(const ClusterSums& sums, const Stratum& stratum, boost::random::mt19937_64& engine,
                      Distributions& means) {
  const std::size_t all = means.drawn.front().size();
  std::vector resamples(resamples_at_once,
                        Resample{std::vector<std::uint8_t>(sums.padded), std::vector<std::int8_t>(sums.padded)});
  for (std::size_t done = 0; done < all; done += resamples_at_once) {
    const std::size_t count = std::min(resamples_at_once, all - done);
    std::vector totals(count, std::vector<Totals>(sums.columns.size()));
    for (std::size_t i = 0; i < count; ++i) draw(sums.clusters, engine, resamples[i]);
    for (std::size_t first = 0; first < sums.padded; first += clusters_at_once) {
      for (std::size_t i = 0; i < count; ++i) add_clusters(sums, first, resamples[i], totals[i].data());
    }
    for (std::size_t i = 0; i < count; ++i) {
      const double drawn_instances = sum_of(totals[i].back().drawn);
      const auto instances = static_cast<double>(stratum.clusters.size());
      for (std::size_t one = 0; one < means.drawn.size(); ++one) {
        means.drawn[one][done + i] += stratum.weight * (sum_of(totals[i][one].drawn) / drawn_instances);
        means.flipped[one][done + i] += stratum.weight * (sum_of(totals[i][one].flipped) / instances);
      }
    }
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
  for (std::size_t start = 0; start < series; start += series_at_once) {
    const std::size_t count = std::min(series_at_once, series - start);
    std::vector<double> means(count);
    const std::vector zeros(count, std::vector<double>(resampling.resamples));
    Distributions resampled{zeros, zeros};
    boost::random::mt19937_64 engine(resampling.seed);
    for (const Stratum& stratum : strata) {
      const auto part = std::span(stratum.series).subspan(start, count);
      resample_stratum(ClusterSums(part, stratum.clusters), stratum, engine, resampled);
      for (std::size_t one = 0; one < count; ++one) means[one] += stratum.weight * mean_of(part[one]);
    }
    for (std::size_t one = 0; one < count; ++one) {
      std::vector<double>& drawn = resampled.drawn[one];
      std::ranges::sort(drawn);
      estimates.push_back({means[one], quantile(drawn, resampling.alpha / 2), quantile(drawn, 1 - resampling.alpha / 2),
                           p_value(resampled.flipped[one], 0, means[one]), p_value(drawn, means[one], means[one])});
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
