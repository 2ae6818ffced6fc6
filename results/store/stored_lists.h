#pragma once

#include <span>
#include <vector>

#include "core/proposal.h"
#include "core/trace.h"

// An instance's candidate lists, rebuilt from what a run has stored.
namespace lexgrid {

/// As the first filter got them.
inline std::vector<CandidateList> proposed_lists(std::span<const Generation> generations, std::size_t place) {
  std::vector<CandidateList> lists;
  for (const Generation& generation : generations) lists.push_back(generation.proposals.at(place).candidates);
  number_candidates(lists);
  return lists;
}

/// As the ranker got them.
inline std::vector<CandidateList> filtered_lists(std::vector<CandidateList> proposed, const Trace& trace) {
  for (const FilterTrace& filter : trace.filters) filter.replay(proposed);
  for (CandidateList& list : proposed) list = merge({&list, 1});
  return proposed;
}

inline std::size_t count_candidates(std::span<const CandidateList> lists) {
  std::size_t count = 0;
  for (const CandidateList& list : lists) count += list.size();
  return count;
}

}  // namespace lexgrid
