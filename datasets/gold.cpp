#include "datasets/gold.h"

#include <algorithm>
#include <array>

#include <boost/unordered/unordered_flat_map.hpp>

namespace lexgrid {
namespace {

constexpr std::array rule_names{"tsar", "mlsp", "ls07", "swords"};

}  // namespace

const char* name_of(ScoringRule rule) {
  return rule_names.at(static_cast<std::size_t>(rule));
}

ScoringRule scoring_rule_named(std::string_view name) {
  const auto* const found = std::ranges::find(rule_names, name);
  return found == rule_names.end() ? ScoringRule::tsar : static_cast<ScoringRule>(found - rule_names.begin());
}

Gold::Gold(const std::vector<GoldWord>& votes, std::string_view target, ScoringRule rule) : rule_(rule) {
  boost::unordered_flat_map<std::string_view, std::size_t> places(votes.size());
  for (const auto& [word, count] : votes) {
    if (word == target) target_votes_ += count;
    if (word.empty() || word == target) continue;
    const auto [place, is_new] = places.emplace(word, words_.size());
    if (is_new) words_.push_back({word, 0});
    words_[place->second].votes += count;
  }
  std::ranges::stable_sort(words_, std::ranges::greater{}, &GoldWord::votes);
}

Gold Gold::of_entries(std::vector<GoldEntry> entries, ScoringRule rule) {
  std::vector<GoldWord> votes;
  for (const GoldEntry& entry : entries) {
    if (rule == ScoringRule::swords ? entry.is_conceivable() : entry.word != "pn")
      votes.push_back({entry.word, entry.votes});
  }
  Gold gold(votes, "", rule);
  gold.entries_ = std::move(entries);
  if (rule != ScoringRule::swords) return gold;
  std::ranges::stable_sort(gold.words_, std::ranges::greater{},
                           [&](const GoldWord& accepted) { return gold.weight_of(accepted.word); });
  return gold;
}

std::size_t Gold::most_votes() const {
  return words_.empty() ? 0 : std::ranges::max_element(words_, {}, &GoldWord::votes)->votes;
}

double Gold::weight_of(std::string_view word) const {
  if (rule_ != ScoringRule::swords) return static_cast<double>(votes_for(word));
  const GoldEntry* entry = entry_for(word);
  return entry == nullptr ? 0 : entry->weight();
}

const GoldEntry* Gold::entry_for(std::string_view word) const {
  const auto found = std::ranges::find(entries_.rbegin(), entries_.rend(), word, &GoldEntry::word);
  return found == entries_.rend() ? nullptr : &*found;
}

std::size_t Gold::votes_for(std::string_view word) const {
  // A sweep asks this for every word of every answer, and the last letter rules out most without a call.
  const auto found = std::ranges::find_if(
      words_, [&](const GoldWord& one) { return word.ends_with(one.word.back()) && one.word == word; });
  return found == words_.end() ? 0 : found->votes;
}

}  // namespace lexgrid
