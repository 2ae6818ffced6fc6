#include "metrics/judgement.h"

#include <algorithm>

#include <boost/unordered/unordered_flat_set.hpp>

#include "metrics/substitution_rules.h"

namespace lexgrid {

std::span<const Mark> Judgement::first(std::size_t k) const {
  return std::span(marks).first(std::min(k, marks.size()));
}

std::size_t Judgement::hits_in_first(std::size_t k) const {
  return static_cast<std::size_t>(std::ranges::count_if(first(k), [](Mark mark) { return mark != Mark::miss; }));
}

Judgement judge(std::span<const std::string> predictions, std::string_view target, const Gold& gold,
                const SubstitutionAnswer& answer) {
  if (is_substitution(gold.rule())) return judge_substitution(predictions, gold, answer);
  Judgement judgement{{}, gold.words().size() + (gold.scored_target_votes() > 0 ? 1 : 0)};
  const std::size_t top_votes = std::max(gold.most_votes(), gold.scored_target_votes());
  boost::unordered_flat_set<std::string_view> seen({target}, predictions.size() + 1);
  judgement.marks.reserve(predictions.size());
  for (const std::string& word : predictions) {
    if (!seen.insert(word).second) continue;
    const std::size_t votes = gold.votes_for(word);
    if (votes == 0) {
      judgement.marks.push_back(Mark::miss);
    } else {
      judgement.marks.push_back(votes == top_votes ? Mark::top_hit : Mark::hit);
    }
  }
  return judgement;
}

}  // namespace lexgrid
