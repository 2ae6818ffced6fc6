#pragma once

#include <span>
#include <string>
#include <vector>

#include "metrics/judgement.h"

namespace lexgrid {

/// Sets best, oot and their modes as SemEval-2007's `score.pl` computes them, for an instance that it counts. With
/// `are_guesses`, best is the mean over all the predictions, and otherwise the credit of the first.
///
/// Published figures come from that script, so its oddities in reading the gold are kept. It also gives a line without
/// answers those of the line before, which is not followed here.
void add_best_and_oot(std::span<const std::string> predictions, bool are_guesses, const Gold& gold,
                      Judgement& judgement);

/// The words in the order that earns the most from that script, for which a gold word may be worth nothing.
std::vector<std::string> by_credit(std::vector<std::string> words, const Gold& gold);

}  // namespace lexgrid
