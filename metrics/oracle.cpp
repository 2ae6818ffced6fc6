#include "metrics/oracle.h"

#include <algorithm>
#include <iterator>

namespace lexgrid {

std::vector<CandidateList> keep_gold(std::span<const CandidateList> lists, const Gold& gold) {
  std::vector<CandidateList> kept;
  for (const CandidateList& list : lists) {
    std::ranges::copy_if(list, std::back_inserter(kept.emplace_back()),
                         [&](const Candidate& candidate) { return gold.votes_for(candidate.word) > 0; });
  }
  return kept;
}

std::vector<std::string> best_order(std::span<const std::string> words, const Gold& gold) {
  std::vector<std::string> ordered(words.begin(), words.end());
  const auto votes = [&](const std::string& word) { return gold.votes_for(word); };
  const auto misses = std::ranges::stable_partition(ordered, votes);
  std::ranges::stable_sort(ordered.begin(), misses.begin(), std::ranges::greater{}, votes);
  return ordered;
}

std::vector<std::string> perfect_answer(const Gold& gold) {
  std::vector<std::string> words;
  words.reserve(gold.words().size());
  for (const GoldWord& accepted : gold.words()) words.push_back(accepted.word);
  return words;
}

}  // namespace lexgrid
