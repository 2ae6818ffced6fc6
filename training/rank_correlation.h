#pragma once

#include <algorithm>
#include <cmath>
#include <vector>

#include <boost/math/statistics/bivariate_statistics.hpp>

namespace lexgrid {

/// Spearman's, in which equal values share their mean rank. NaN where either side is constant.
inline double rank_correlation(const std::vector<double>& first, const std::vector<double>& second) {
  const auto ranks = [](std::vector<double> values) {
    std::vector<double> sorted = values;
    std::ranges::sort(sorted);
    for (double& value : values) {
      const auto equal = std::ranges::equal_range(sorted, value);
      value = static_cast<double>((equal.begin() - sorted.begin()) + (equal.end() - sorted.begin())) / 2;
    }
    return values;
  };
  return first.size() < 2 ? NAN : boost::math::statistics::correlation_coefficient(ranks(first), ranks(second));
}

}  // namespace lexgrid
