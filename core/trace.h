#pragma once

#include <optional>
#include <string>
#include <vector>

#include "core/candidate.h"

namespace lexgrid {

/// What a filter did to one candidate.
struct Edit {
  /// The generator, counted from 0. It is 0 after the ranker.
  std::size_t list = 0;
  /// The candidate's Candidate::origin.
  std::size_t place = 0;
  std::string from;
  /// Empty where it was dropped.
  std::string to;
};

/// What one filter did to the lists of one instance.
struct FilterTrace {
  std::string filter;
  /// The candidates that it was given.
  std::size_t seen = 0;
  std::vector<Edit> edits;

  /// Adds what made `after` of `before`.
  void record(std::size_t list, const CandidateList& before, const CandidateList& after);
  /// Does the same again to lists whose candidates have their origins.
  void replay(std::vector<CandidateList>& lists) const;
  std::size_t dropped() const;
};

/// What a run answers for an instance of lexical substitution, beside its predictions.
struct SubstitutionAnswer {
  /// The dataset's candidates in the run's order. Where there is none, the predictions are taken for that order.
  std::optional<std::vector<std::string>> ranking;
  /// For SWORDS, the words whose lemmas the predictions are. Its scorer takes these, and finds the lemmas itself.
  std::vector<std::string> spellings;
  /// Whether all the predictions are equal guesses at the best word. Otherwise the first alone is.
  bool are_guesses = false;

  bool operator==(const SubstitutionAnswer&) const = default;
};

/// How a run came from its generators' lists to its predictions, for one instance.
struct Trace {
  /// How much of a ranker's list is kept here: a submission's ten words, and the target.
  static constexpr std::size_t shown = 11;
  /// The first of every chain before the ranker.
  static constexpr const char* blank_filter = "blank tokens";

  std::vector<FilterTrace> filters;
  /// The start of the ranker's list, with the target if it is there, and with the ranker's own scores alone.
  CandidateList ranked;
  std::vector<FilterTrace> post_filters;
  /// Likewise, where the ranker was given gold words alone.
  CandidateList selected;
  SubstitutionAnswer substitution;
};

/// Gives each candidate its list and its place in it.
void number_candidates(std::vector<CandidateList>& lists);

}  // namespace lexgrid
