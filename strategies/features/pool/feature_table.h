#pragma once

#include <functional>
#include <span>
#include <string>
#include <vector>

#include "models/boosted_trees.h"

namespace lexgrid {

/// The features of the words of one pool. NaN stands for one that is unknown.
class FeatureTable {
 public:
  using Trend = BoostedTrees::Trend;

  explicit FeatureTable(std::size_t words) : words_(words) {}

  void add(std::string name, Trend trend, std::span<const double> values);
  void add(std::string name, Trend trend, const std::function<double(std::size_t word)>& value_of);

  /// For a feature of which more is better: itself, its distance below the pool's best, and its place in the pool.
  void add_relative(const std::string& name, std::span<const double> values);

  const std::vector<std::string>& names() const { return names_; }
  const std::vector<Trend>& trends() const { return trends_; }
  /// One for each word.
  std::vector<float> rows() const;

 private:
  std::size_t words_;
  std::vector<std::string> names_;
  std::vector<Trend> trends_;
  std::vector<float> columns_;
};

/// For each value, 1 and the number that are greater. NaN stays NaN.
std::vector<double> places_of(std::span<const double> values);

}  // namespace lexgrid
