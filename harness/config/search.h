#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

#include "core/io/yaml.h"
#include "core/parameters.h"

namespace lexgrid {

/// The keys of `search`.
const std::vector<ParameterSpec>& search_parameters();

/// Draws values for each `{range: [a, b]}`, `{log_range: [a, b]}` and `{choice: [...]}` of a grid. A trial depends on
/// the seed and its own number alone, so a larger budget begins with the same trials.
class Search {
 public:
  /// From the document's `search`. Without one there is a single trial, and a range is an error.
  explicit Search(const Node& document);

  std::size_t trials() const { return budget_; }
  /// The document's `grid` and `paired` with the values of a trial, counted from 0.
  Node trial(std::size_t number) const;
  /// Likewise with the ends of every range and each of the choices, to find the mistakes that no trial happens to meet.
  std::vector<Node> extremes() const;

 private:
  std::vector<double> point(std::size_t number) const;

  Node grids_;
  bool sobol_ = false;
  std::size_t budget_ = 1;
  std::uint64_t seed_ = 1;
  std::size_t dimensions_ = 0;
  std::size_t most_choices_ = 2;
  std::vector<std::uint64_t> sobol_points_;
};

}  // namespace lexgrid
