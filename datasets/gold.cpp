#include "datasets/gold.h"

#include <algorithm>
#include <unordered_map>

namespace lexgrid {

Gold::Gold(const std::vector<GoldWord>& votes, std::string_view target, ScoringRule rule) : rule_(rule) {
  std::unordered_map<std::string_view, std::size_t> places;
  for (const auto& [word, count] : votes) {
    if (word == target) target_votes_ += count;
    if (word.empty() || word == target) continue;
    const auto [place, is_new] = places.emplace(word, words_.size());
    if (is_new) words_.push_back({word, 0});
    words_[place->second].votes += count;
  }
  std::ranges::stable_sort(words_, std::ranges::greater{}, &GoldWord::votes);
}

std::size_t Gold::votes_for(std::string_view word) const {
  const auto found = std::ranges::find(words_, word, &GoldWord::word);
  return found == words_.end() ? 0 : found->votes;
}

}  // namespace lexgrid
