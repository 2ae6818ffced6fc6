#include "strategies/features/scorers/consensus.h"

#include <algorithm>
#include <numeric>
#include <string_view>
#include <unordered_map>

namespace lexgrid {

std::vector<double> places_in(const CandidateList& list, const std::vector<std::string>& words) {
  std::unordered_map<std::string_view, double> places;
  for (std::size_t i = 0; i < list.size(); ++i) places.emplace(list[i].word, static_cast<double>(i + 1));
  std::vector<double> found(words.size());
  std::ranges::transform(words, found.begin(), [&](const std::string& word) {
    return places.contains(word) ? places.at(word) : absent_place;
  });
  return found;
}

Consensus::Consensus(const Pool& pool) : shares(pool.words.size()), leaders(pool.words.size()) {
  for (const CandidateList& list : pool.lists) {
    const std::vector<double> places = places_in(list, pool.words);
    for (std::size_t i = 0; i < shares.size(); ++i) shares[i] += 1 / (5 + places[i]);
  }
  const double total = std::accumulate(shares.begin(), shares.end(), 0.0);
  for (double& share : shares) share /= total;

  constexpr std::size_t most_leaders = 10;
  std::iota(leaders.begin(), leaders.end(), 0);
  std::ranges::stable_sort(leaders, std::greater(), [&](std::size_t word) { return shares[word]; });
  leaders.resize(std::min(most_leaders, leaders.size()));
}

}  // namespace lexgrid
