#include "strategies/ranking/tree_inputs.h"

#include <algorithm>
#include <cmath>
#include <limits>

namespace lexgrid {
namespace {

std::vector<double> below_the_best(std::vector<double> values) {
  double best = NAN;
  for (const double value : values) best = std::fmax(best, value);
  for (double& value : values) value = best - value;
  return values;
}

/// Returns, for each value, 1 more than the number that are greater. NaN stays NaN.
std::vector<double> places_by_value(std::vector<double> values) {
  std::vector<double> sorted;
  std::ranges::copy_if(values, std::back_inserter(sorted), [](double value) { return !std::isnan(value); });
  std::ranges::sort(sorted);
  for (double& value : values) {
    if (!std::isnan(value)) value = static_cast<double>(1 + sorted.end() - std::ranges::upper_bound(sorted, value));
  }
  return values;
}

}  // namespace

TreeInputs::TreeInputs(const FeatureTable& table) {
  std::vector<std::vector<double>> inputs;
  for (const FeatureColumn& column : table) {
    inputs.push_back(column.values);
    trends.push_back(static_cast<BoostedTrees::Trend>(column.trend));
    if (column.is_relative) {
      inputs.push_back(below_the_best(column.values));
      inputs.push_back(places_by_value(column.values));
    }
    trends.resize(inputs.size(), BoostedTrees::Trend::falling);
    names.resize(inputs.size(), column.name);
  }
  // XGBoost refuses what a float cannot hold.
  constexpr double largest = std::numeric_limits<float>::max();
  for (std::size_t word = 0; !inputs.empty() && word < inputs.front().size(); ++word) {
    for (const std::vector<double>& input : inputs)
      rows.push_back(static_cast<float>(std::clamp(input[word], -largest, largest)));
  }
}

}  // namespace lexgrid
