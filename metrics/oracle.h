#pragma once

#include <array>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "core/candidate.h"
#include "datasets/dataset.h"
#include "metrics/judgement.h"

namespace lexgrid {

/// An upper bound. It reads the gold, so its scores are no system's results.
struct Oracle {
  std::string_view name;
  std::string_view definition;
};

inline constexpr Oracle selection_oracle{"selection",
                                         "Drops every candidate that is not gold, then applies the same ranker."};
inline constexpr Oracle ranking_oracle{"ranking", "Puts the run's candidates in the best order."};
inline constexpr Oracle gold_oracle{"gold", "A perfect system: every gold word, most votes first."};
inline constexpr std::array oracles{selection_oracle, ranking_oracle, gold_oracle};

/// What the selection oracle gives to the ranker.
std::vector<CandidateList> keep_gold(std::span<const CandidateList> lists, const Gold& gold);
/// The same for a row of a dataset, which may match words by their lemmas.
std::vector<CandidateList> keep_gold(std::span<const CandidateList> lists, const Dataset& dataset, std::size_t row);

/// The ranking oracle's answer. A repeated word stays so, and is judged once.
std::vector<std::string> best_order(std::span<const std::string> words, const Gold& gold);

/// The gold oracle's answer.
std::vector<std::string> perfect_answer(const Gold& gold);

/// An answer to one instance, spelt as the gold is.
struct Attempted {
  std::vector<std::string> words;
  SubstitutionAnswer substitution;
};

/// `selected` is the run's answer when it is given gold words alone.
Judgement judge_selection_oracle(const Attempted& selected, std::string_view target, const Gold& gold);

/// The judgements of the two oracles that need no ranker.
struct BestOrders {
  Judgement ranking;
  Judgement gold;
};

/// `at_hand` is all that the run could have answered, in any order.
BestOrders judge_best_orders(const Attempted& at_hand, std::string_view target, const Gold& gold);

}  // namespace lexgrid
