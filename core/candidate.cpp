#include "core/candidate.h"

#include <algorithm>
#include <string_view>
#include <utility>

#include <boost/unordered/unordered_flat_map.hpp>

#include "core/text.h"

namespace lexgrid {

CandidateList merge(std::span<const CandidateList> lists) {
  CandidateList merged;
  std::size_t most = 0;
  for (const CandidateList& list : lists) most += list.size();
  merged.reserve(most);
  boost::unordered_flat_map<std::string_view, std::size_t> places(most);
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

CandidateList merge_by_turns(std::span<const CandidateList> lists) {
  if (lists.size() == 1) return merge(lists);
  std::vector<CandidateList> by_place;
  for (const CandidateList& list : lists) {
    by_place.resize(std::max(by_place.size(), list.size()));
    for (std::size_t place = 0; place < list.size(); ++place) by_place[place].push_back(list[place]);
  }
  return merge(by_place);
}

void set_scores(CandidateList& list, const std::string& score, std::span<const double> values) {
  for (std::size_t i = 0; i < list.size(); ++i) list[i].scores[score] = values[i];
}

void sort_by_score(CandidateList& list, const std::string& score, Order order) {
  const double sign = order == Order::highest_first ? -1 : 1;
  // Looking a score up and moving a candidate both cost more than comparing, so each is done once.
  std::vector<std::pair<double, std::size_t>> keys(list.size());
  for (std::size_t place = 0; place < list.size(); ++place) keys[place] = {sign * list[place].scores.at(score), place};
  const auto key = &std::pair<double, std::size_t>::first;
  if (std::ranges::is_sorted(keys, {}, key)) return;
  std::ranges::stable_sort(keys, {}, key);
  CandidateList sorted;
  sorted.reserve(list.size());
  for (const auto& [value, place] : keys) sorted.push_back(std::move(list[place]));
  list = std::move(sorted);
}

void keep_where(CandidateList& list, const std::function<bool(std::size_t place)>& wanted) {
  CandidateList kept;
  for (std::size_t place = 0; place < list.size(); ++place) {
    if (wanted(place)) kept.push_back(std::move(list[place]));
  }
  list = std::move(kept);
}

std::vector<std::string> words_of(const CandidateList& list) {
  std::vector<std::string> words;
  words.reserve(list.size());
  for (const Candidate& candidate : list) words.push_back(candidate.word);
  return words;
}

std::string normalized_word(std::string_view word) {
  return compose(trim(word));
}

}  // namespace lexgrid
