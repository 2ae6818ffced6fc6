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

/// What a run's generators give its rankers to order for GAP.
class WordsToOrder {
 public:
  /// `count` is how many words the run takes from each generator. Both arguments must outlive it.
  WordsToOrder(const Dataset& dataset, std::span<const Generation* const> generations, std::size_t count);

  /// Whether its words are taken as they are written. That holds for files of answers to LS07, as in `evaluate`.
  bool is_verbatim() const { return are_files_ && dataset_.scoring() == ScoringRule::ls07; }

  /// A list for each generator. Where one of them scores words, each has the given candidates that it knows, best
  /// first. Files have their whole lists. Otherwise there are no lists, and GAP scores the run's proposals.
  std::vector<CandidateList> lists(std::size_t row) const;

 private:
  const Dataset& dataset_;
  std::span<const Generation* const> generations_;
  std::size_t count_;
  bool are_files_;
  bool scores_words_;
};

}  // namespace lexgrid
