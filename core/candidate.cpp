#include "core/candidate.h"

#include <algorithm>
#include <string_view>
#include <unordered_map>

namespace lexgrid {

CandidateList merge(std::span<const CandidateList> lists) {
  CandidateList merged;
  std::unordered_map<std::string_view, std::size_t> places;
  for (const CandidateList& list : lists) {
    for (const Candidate& candidate : list) {
      const auto [place, is_new] = places.emplace(candidate.word, merged.size());
      if (is_new) {
        merged.push_back(candidate);
        continue;
      }
      auto& generators = merged[place->second].generators;
      for (const std::size_t generator : candidate.generators) {
        if (std::ranges::find(generators, generator) == generators.end()) generators.push_back(generator);
      }
    }
  }
  return merged;
}

void sort_by_score(CandidateList& list, const std::string& score) {
  std::ranges::stable_sort(list, std::ranges::greater{},
                           [&](const Candidate& candidate) { return candidate.scores.at(score); });
}

std::vector<std::string> words_of(const CandidateList& list) {
  std::vector<std::string> words;
  words.reserve(list.size());
  for (const Candidate& candidate : list) words.push_back(candidate.word);
  return words;
}

}  // namespace lexgrid
