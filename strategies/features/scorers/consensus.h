#pragma once

#include <cstddef>
#include <string>
#include <vector>

#include "strategies/features/feature.h"

namespace lexgrid {

/// The place of a word that a list lacks. It is beyond any list's end.
inline constexpr double absent_place = 2000;

/// Returns each word's place in the list, counted from 1.
std::vector<double> places_in(const CandidateList& list, const std::vector<std::string>& words);

/// How much the generators together make of each word of a pool.
struct Consensus {
  explicit Consensus(const Pool& pool);

  /// Each word's reciprocal ranks over all lists, scaled to add up to 1.
  std::vector<double> shares;
  /// The places in the pool of the ten words with the highest shares.
  std::vector<std::size_t> leaders;
};

}  // namespace lexgrid
