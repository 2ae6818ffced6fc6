#include "metrics/substitution_rules.h"

#include <algorithm>
#include <unordered_set>

#include "core/text.h"
#include "metrics/semeval_scorer.h"

namespace lexgrid {
namespace {

std::vector<std::string> each_once(std::span<const std::string> words) {
  std::vector<std::string> kept(words.begin(), words.end());
  std::unordered_set<std::string> seen;
  std::erase_if(kept, [&](const std::string& word) { return !seen.insert(word).second; });
  return kept;
}

/// GAP's sum: at each gold word, the weights so far divided by its place. Another word has the weight 0.
double sum_of_precisions(std::span<const double> weights) {
  double sum = 0;
  double so_far = 0;
  double place = 0;
  for (const double weight : weights) {
    ++place;
    if (weight > 0) sum += (so_far += weight) / place;
  }
  return sum;
}

std::vector<double> weights_of(std::span<const std::string> words, const Gold& gold, const auto& weigh) {
  std::vector<double> weights;
  for (const std::string& word : words) {
    const GoldEntry* entry = gold.entry_for(word);
    weights.push_back(entry == nullptr ? 0 : static_cast<double>(std::invoke(weigh, *entry)));
  }
  return weights;
}

std::vector<std::string> listed_words(const Gold& gold) {
  std::vector<std::string> words;
  for (const GoldEntry& entry : gold.entries()) words.push_back(entry.word);
  return each_once(words);
}

/// LexSubGen looks at words of letters alone, and takes the gold's own order for the ideal one.
void add_lexsubgen_gap(std::vector<std::string> ranking, const Gold& gold, Judgement& judgement) {
  std::vector<std::string> ideal = listed_words(gold);
  for (auto* words : {&ranking, &ideal}) std::erase_if(*words, [](const std::string& word) { return !is_word(word); });
  if (ideal.empty()) return;
  judgement.set(Measure::gap, sum_of_precisions(weights_of(ranking, gold, &GoldEntry::votes)) /
                                  sum_of_precisions(weights_of(ideal, gold, &GoldEntry::votes)));
}

/// A target that nobody found a substitute for is left out. SWORDS's scorer would add -1 to the mean for it.
void add_swords_gap(std::span<const std::string> ranking, const Gold& gold, const auto& weigh, Measure measure,
                    Judgement& judgement) {
  std::vector<double> ideal = weights_of(listed_words(gold), gold, weigh);
  std::ranges::sort(ideal, std::ranges::greater{});
  if (const double most = sum_of_precisions(ideal); most > 0)
    judgement.set(measure, sum_of_precisions(weights_of(ranking, gold, weigh)) / most);
}

Grading grade(std::span<const std::string> words, const Gold& gold, bool (GoldEntry::*is_right)() const) {
  Grading grading{"", static_cast<std::size_t>(std::ranges::count_if(gold.entries(), is_right))};
  for (const std::string& word : words) {
    const GoldEntry* entry = gold.entry_for(word);
    const Grading::Grade judged = entry != nullptr && (entry->*is_right)() ? Grading::right : Grading::wrong;
    grading.grades += static_cast<char>(entry == nullptr ? Grading::unjudged : judged);
  }
  return grading;
}

Mark mark_of(const std::string& word, const Gold& gold) {
  const bool is_gold = gold.rule() == ScoringRule::ls07 ? gold.entry_for(word) != nullptr : gold.votes_for(word) > 0;
  if (!is_gold) return Mark::miss;
  const bool is_top = !gold.words().empty() && gold.weight_of(word) == gold.weight_of(gold.words().front().word);
  return is_top ? Mark::top_hit : Mark::hit;
}

}  // namespace

Judgement judge_substitution(std::span<const std::string> predictions, const Gold& gold,
                             const SubstitutionAnswer& answer) {
  const std::vector<std::string> words = each_once(predictions);
  const std::vector<std::string> ranking = answer.ranking ? each_once(*answer.ranking) : words;
  Judgement judgement;
  judgement.measures.resize(static_cast<std::size_t>(Measure::gap_counts) + 1);
  for (const std::string& word : words) judgement.marks.push_back(mark_of(word, gold));
  if (gold.rule() == ScoringRule::ls07) {
    judgement.gold_size = gold.entries().size();
    add_lexsubgen_gap(ranking, gold, judgement);
    add_best_and_oot(predictions, answer.are_guesses, gold, judgement);
    return judgement;
  }
  judgement.gold_size = gold.words().size();
  add_swords_gap(ranking, gold, &GoldEntry::weight, Measure::gap, judgement);
  add_swords_gap(ranking, gold, &GoldEntry::votes, Measure::gap_counts, judgement);
  judgement.acceptable = grade(words, gold, &GoldEntry::is_acceptable);
  judgement.conceivable = grade(words, gold, &GoldEntry::is_conceivable);
  return judgement;
}

}  // namespace lexgrid
