#include "metrics/oracle.h"

#include <algorithm>
#include <iterator>

#include "metrics/semeval_scorer.h"

namespace lexgrid {
namespace {

std::vector<CandidateList> keep_words(std::span<const CandidateList> lists, const auto& votes_for) {
  std::vector<CandidateList> kept;
  for (const CandidateList& list : lists) {
    std::ranges::copy_if(list, std::back_inserter(kept.emplace_back()),
                         [&](const Candidate& candidate) { return votes_for(candidate.word) > 0; });
  }
  return kept;
}

/// SWORDS has two grades of right words. An oracle that drops wrong words drops, for each grade, those that lack it.
Judgement without_wrong_words(Judgement judgement) {
  for (Grading* grading : {&judgement.acceptable, &judgement.conceivable}) std::erase(grading->grades, Grading::wrong);
  return judgement;
}

/// GAP reads every entry of the gold, and so also those that are no gold words.
SubstitutionAnswer best_ranking(std::vector<std::string> words, const Gold& gold) {
  std::ranges::stable_sort(words, std::ranges::greater{}, [&](const std::string& word) {
    const GoldEntry* entry = gold.entry_for(word);
    return entry == nullptr ? 0 : entry->weight();
  });
  return {std::move(words)};
}

Judgement judge_in_best_order(const std::vector<std::string>& words, std::string_view target, const Gold& gold,
                              const SubstitutionAnswer& answer) {
  Judgement judgement = judge(best_order(words, gold), target, gold, answer);
  if (gold.rule() == ScoringRule::ls07) add_best_and_oot(by_credit(words, gold), false, gold, judgement);
  return judgement;
}

}  // namespace

std::vector<CandidateList> keep_gold(std::span<const CandidateList> lists, const Gold& gold) {
  return keep_words(lists, [&](const std::string& word) { return gold.votes_for(word); });
}

std::vector<CandidateList> keep_gold(std::span<const CandidateList> lists, const Dataset& dataset, std::size_t row) {
  return keep_words(lists, [&](const std::string& word) { return dataset.votes_for(row, word); });
}

std::vector<std::string> best_order(std::span<const std::string> words, const Gold& gold) {
  std::vector<std::string> ordered(words.begin(), words.end());
  const auto weight = [&](const std::string& word) { return gold.weight_of(word); };
  const auto misses = std::ranges::stable_partition(ordered, [&](const std::string& word) { return weight(word) > 0; });
  std::ranges::stable_sort(ordered.begin(), misses.begin(), std::ranges::greater{}, weight);
  return ordered;
}

std::vector<std::string> perfect_answer(const Gold& gold) {
  std::vector<std::string> words;
  words.reserve(gold.words().size());
  for (const GoldWord& accepted : gold.words()) words.push_back(accepted.word);
  return words;
}

Judgement judge_selection_oracle(const Attempted& selected, std::string_view target, const Gold& gold) {
  return without_wrong_words(judge(selected.words, target, gold, selected.substitution));
}

BestOrders judge_best_orders(const Attempted& at_hand, std::string_view target, const Gold& gold) {
  SubstitutionAnswer reordered;
  SubstitutionAnswer perfect;
  if (is_substitution(gold.rule())) {
    reordered = best_ranking(at_hand.substitution.ranking.value_or(at_hand.words), gold);
    std::vector<std::string> listed;
    for (const GoldEntry& entry : gold.entries()) listed.push_back(entry.word);
    perfect = best_ranking(std::move(listed), gold);
  }
  return {judge_in_best_order(at_hand.words, target, gold, reordered),
          without_wrong_words(judge_in_best_order(perfect_answer(gold), target, gold, perfect))};
}

}  // namespace lexgrid
