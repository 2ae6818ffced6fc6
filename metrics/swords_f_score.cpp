#include <algorithm>

#include "metrics/metric.h"

// SWORDS sums hits, answers and gold words over all instances before it divides. That is a mean of the instances' own
// ratios in which each weighs as much as its divisor. The harmonic mean of precision and recall divides by the mean of
// their two divisors.
namespace lexgrid {
namespace {

enum class Divisor { answers, gold, both };

struct HitsOutOf {
  double hits = 0;
  double divisor = 0;
};

template <bool is_lenient, Grading Judgement::* grading, Divisor divisor>
HitsOutOf count_hits(const Judgement& judgement, std::size_t k) {
  std::string grades = (judgement.*grading).grades;
  if (is_lenient) std::erase(grades, Grading::unjudged);
  grades.resize(std::min(k, grades.size()));
  const auto hits = static_cast<double>(std::ranges::count(grades, Grading::right));
  const auto answers = static_cast<double>(grades.size());
  const auto gold = static_cast<double>(std::min(k, (judgement.*grading).gold_size));
  if (divisor == Divisor::both) return {hits, (answers + gold) / 2};
  return {hits, divisor == Divisor::answers ? answers : gold};
}

template <bool is_lenient, Grading Judgement::* grading, Divisor divisor>
MetricFamily pooled_ratio(std::string_view prefix, std::string_view definition) {
  constexpr auto count = count_hits<is_lenient, grading, divisor>;
  const auto score = [](const Judgement& judgement, std::size_t k) {
    const HitsOutOf counted = count(judgement, k);
    return counted.hits == 0 ? 0 : counted.hits / counted.divisor;
  };
  const auto weight = [](const Judgement& judgement, std::size_t k) { return count(judgement, k).divisor; };
  return {prefix, "", definition, score, weight, {ScoringRule::swords}};
}

}  // namespace

const std::vector<MetricFamily>& swords_families() {
  using enum Divisor;
  constexpr auto acceptable = &Judgement::acceptable;
  constexpr auto conceivable = &Judgement::conceivable;
  static const std::vector families{
      pooled_ratio<false, acceptable, answers>("Strict-P@",
                                               "The acceptable words among the first K, divided by the answers there."),
      pooled_ratio<false, acceptable, gold>("Strict-R@", "The same, divided by the acceptable gold words, up to K."),
      pooled_ratio<false, acceptable, both>("Strict-F@", "The harmonic mean of Strict-P@K and Strict-R@K."),
      pooled_ratio<false, conceivable, answers>("Strict-Pc@", "Strict-P@K for conceivable words."),
      pooled_ratio<false, conceivable, gold>("Strict-Rc@", "Strict-R@K for conceivable words."),
      pooled_ratio<false, conceivable, both>("Strict-Fc@", "Strict-F@K for conceivable words."),
      pooled_ratio<true, acceptable, answers>("Lenient-P@", "Strict-P@K without the answers that nobody judged."),
      pooled_ratio<true, acceptable, gold>("Lenient-R@", "Strict-R@K without them."),
      pooled_ratio<true, acceptable, both>("Lenient-F@", "Strict-F@K without them."),
      pooled_ratio<true, conceivable, answers>("Lenient-Pc@", "Lenient-P@K for conceivable words."),
      pooled_ratio<true, conceivable, gold>("Lenient-Rc@", "Lenient-R@K for conceivable words."),
      pooled_ratio<true, conceivable, both>("Lenient-Fc@", "Lenient-F@K for conceivable words.")};
  return families;
}

}  // namespace lexgrid
