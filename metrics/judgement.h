#pragma once

#include <cstddef>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "datasets/gold.h"

namespace lexgrid {

/// The values are the characters that the database stores.
enum class Mark : char {
  miss = '0',
  hit = '1',
  /// A hit on a word tied for the most votes.
  top_hit = '2',
};

/// All that any metric needs to know of one instance.
struct Judgement {
  std::vector<Mark> marks;
  /// Distinct gold words.
  std::size_t gold_size = 0;

  /// Fewer than `k` where fewer predictions were given.
  std::span<const Mark> first(std::size_t k) const;
  std::size_t hits_in_first(std::size_t k) const;
};

/// As the organisers do: the target is skipped, a repeated word counts at its first place, and matching is exact.
Judgement judge(std::span<const std::string> predictions, std::string_view target, const Gold& gold);

}  // namespace lexgrid
