#include "metrics/metric.h"

// The metrics that take no K. Judging computes them, in substitution_rules.cpp and semeval_scorer.cpp.
namespace lexgrid {
namespace {

template <Measure which>
double value_of(const Judgement& judgement, std::size_t /*k*/) {
  return judgement.measure(which).value_or(0);
}

template <Measure which, bool needs_answer>
double weight_if_counted(const Judgement& judgement, std::size_t /*k*/) {
  return judgement.measure(which) && !(needs_answer && judgement.marks.empty()) ? 1 : 0;
}

template <Measure which, bool needs_answer = false>
MetricFamily measure(std::string_view name, std::string_view definition,
                     std::vector<ScoringRule> rules = {ScoringRule::ls07}) {
  return {name, "", definition, value_of<which>, weight_if_counted<which, needs_answer>, std::move(rules)};
}

}  // namespace

const std::vector<MetricFamily>& measure_families() {
  using enum Measure;
  static const std::vector families{
      measure<gap>("GAP", "Generalised average precision of the order of the dataset's candidates.",
                   {ScoringRule::ls07, ScoringRule::swords}),
      measure<gap_counts>("GAP-counts",
                          "GAP with the number of a word's TRUE labels for its weight, and not their share.",
                          {ScoringRule::swords}),
      measure<best>("best", "The first word's share of the votes."),
      measure<best_mode>("best-mode", "1 if the first word is the one with the most votes, where one word has."),
      measure<oot>("oot", "The sum of the shares of the votes of the first ten words."),
      measure<oot_mode>("oot-mode", "1 if the word with the most votes is among the first ten."),
      measure<best, true>("best-precision", "best, over the instances that have an answer."),
      measure<best_mode, true>("best-mode-precision", "best-mode, over the instances that have an answer."),
      measure<oot, true>("oot-precision", "oot, over the instances that have an answer."),
      measure<oot_mode, true>("oot-mode-precision", "oot-mode, over the instances that have an answer.")};
  return families;
}

}  // namespace lexgrid
