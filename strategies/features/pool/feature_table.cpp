#include "strategies/features/pool/feature_table.h"

#include <algorithm>
#include <cmath>

namespace lexgrid {

void FeatureTable::add(std::string name, Trend trend, std::span<const double> values) {
  add(std::move(name), trend, [&](std::size_t word) { return values[word]; });
}

void FeatureTable::add(std::string name, Trend trend, const std::function<double(std::size_t)>& value_of) {
  names_.push_back(std::move(name));
  trends_.push_back(trend);
  for (std::size_t word = 0; word < words_; ++word) columns_.push_back(static_cast<float>(value_of(word)));
}

void FeatureTable::add_relative(const std::string& name, std::span<const double> values) {
  double best = NAN;
  for (const double value : values) best = std::fmax(best, value);
  add(name, Trend::rising, values);
  add(name + ", below the best", Trend::falling, [&](std::size_t word) { return best - values[word]; });
  add(name + ", place", Trend::falling, places_of(values));
}

std::vector<float> FeatureTable::rows() const {
  std::vector<float> rows(columns_.size());
  for (std::size_t i = 0; i < rows.size(); ++i) rows[i % words_ * names_.size() + i / words_] = columns_[i];
  return rows;
}

std::vector<double> places_of(std::span<const double> values) {
  std::vector<double> sorted;
  std::ranges::copy_if(values, std::back_inserter(sorted), [](double value) { return !std::isnan(value); });
  std::ranges::sort(sorted);
  std::vector<double> places(values.size());
  std::ranges::transform(values, places.begin(), [&](double value) {
    return std::isnan(value) ? value : static_cast<double>(1 + sorted.end() - std::ranges::upper_bound(sorted, value));
  });
  return places;
}

}  // namespace lexgrid
