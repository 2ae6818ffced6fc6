#pragma once

#include <cstddef>
#include <functional>
#include <map>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace lexgrid {

struct Candidate {
  std::string word;
  /// False for an entry of a model's vocabulary that is no word: a special token, a sign, or a piece of a word.
  bool whole_word = true;
  /// Such as "probability" from a model, or "votes" from a ranker.
  std::map<std::string, double> scores;
  /// The places, in the cell's pool, of the generators that proposed it.
  std::vector<std::size_t> generators;
  /// Its place in the list that a chain of filters began with, by which their changes are traced.
  std::size_t origin = 0;

  bool operator==(const Candidate&) const = default;
};

/// Best first.
using CandidateList = std::vector<Candidate>;

/// Each word once, in order of first appearance, with that appearance's scores and all its generators.
CandidateList merge(std::span<const CandidateList> lists);

/// Likewise, with the lists taking turns: all first words, then all second words.
CandidateList merge_by_turns(std::span<const CandidateList> lists);

/// Gives each candidate the value at its place.
void set_scores(CandidateList& list, const std::string& score, std::span<const double> values);

enum class Order { highest_first, lowest_first };

/// Ties keep their order. Every candidate must have the score.
void sort_by_score(CandidateList& list, const std::string& score, Order order = Order::highest_first);

/// Keeps the candidates at the places for which `wanted` holds.
void keep_where(CandidateList& list, const std::function<bool(std::size_t place)>& wanted);

/// A generator's word as the rest of a run sees it: trimmed, and with its accents composed.
std::string normalized_word(std::string_view word);

std::vector<std::string> words_of(const CandidateList& list);

}  // namespace lexgrid
