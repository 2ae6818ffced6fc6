#pragma once

#include <cstddef>
#include <span>
#include <string>
#include <vector>

#include "core/proposal.h"
#include "datasets/dataset.h"

// A dataset of lexical substitution gives candidates to rank. They are lemmas, while a sentence calls for one of their
// forms, so a candidate is as likely as its likeliest form. They never meet the words that a generator proposes.
namespace lexgrid {

/// The row's candidates, and all their forms.
std::vector<std::string> forms_of_candidates(const Dataset& dataset, std::size_t row);

/// The candidates that the generator knows, best first. One that scores no word knows those among its first `count`
/// proposals. A candidate with the target's own lemma comes last.
CandidateList known_candidates(const Dataset& dataset, std::size_t row, const Proposal& proposal, std::size_t count);

}  // namespace lexgrid
