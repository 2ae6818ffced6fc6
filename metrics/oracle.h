#pragma once

#include <array>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "core/candidate.h"
#include "datasets/gold.h"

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

/// The ranking oracle's answer. A repeated word stays so, and is judged once.
std::vector<std::string> best_order(std::span<const std::string> words, const Gold& gold);

/// The gold oracle's answer.
std::vector<std::string> perfect_answer(const Gold& gold);

}  // namespace lexgrid
