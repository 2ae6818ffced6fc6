#pragma once

#include <cstdint>
#include <random>
#include <vector>

namespace lexgrid {

/// The same order on every machine, which std::shuffle does not promise.
template <typename Item>
void seeded_shuffle(std::vector<Item>& items, std::uint64_t seed) {
  std::mt19937_64 engine(seed);
  for (std::size_t i = items.size(); i > 1; --i) std::swap(items[i - 1], items[engine() % i]);
}

}  // namespace lexgrid
