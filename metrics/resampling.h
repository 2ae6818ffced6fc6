#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

#include "core/instance.h"

namespace lexgrid {

/// For each instance, a number from 0 that it shares with the instances of its sentence.
std::vector<std::size_t> sentence_clusters(std::span<const Instance> instances);

struct Resampling {
  std::size_t resamples = 10'000;
  std::uint64_t seed = 0;
  /// Intervals cover 1 - alpha.
  double alpha = 0.05;
};

/// A mean over instances. The p-values are two-sided, against a mean of 0, and never below 1 / (resamples + 1).
struct Estimate {
  double mean = 0;
  /// The bootstrap's percentile interval.
  double low = 0;
  double high = 0;
  /// From giving each cluster a random sign.
  double randomisation_p = 1;
  /// From the bootstrap's means, moved to centre on 0.
  double bootstrap_p = 1;
};

/// Each series has a value for each instance: a score, or for a paired test the difference of two runs' scores. Whole
/// clusters are resampled. An estimate is the same on every machine, whatever other series are given with it.
std::vector<Estimate> estimate_means(std::span<const std::vector<double>> series, std::span<const std::size_t> clusters,
                                     const Resampling& resampling);

/// One of several datasets that a mean is taken over. `series` and `clusters` are as for `estimate_means`.
struct Stratum {
  std::vector<std::vector<double>> series;
  std::vector<std::size_t> clusters;
  double weight = 1;
};

/// Estimates, for each series, the weighted sum of its means in the strata. Each stratum is resampled by itself, and so
/// keeps its weight.
std::vector<Estimate> estimate_weighted_means(std::span<const Stratum> strata, const Resampling& resampling);

/// Holm's adjusted p-values, in the order given.
std::vector<double> holm(std::span<const double> p_values);

/// Means that differ by no more than this are the same but for the order of their sums.
inline constexpr double score_rounding = 1e-12;

double mean_of(std::span<const double> values);
/// With n - 1 as the divisor. It takes two values or more.
double standard_deviation(std::span<const double> values);

}  // namespace lexgrid
