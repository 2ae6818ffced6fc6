#include "core/trace.h"

#include <algorithm>

namespace lexgrid {

void FilterTrace::record(std::size_t list, const CandidateList& before, const CandidateList& after) {
  seen += before.size();
  auto next = after.begin();
  for (const Candidate& candidate : before) {
    const bool kept = next != after.end() && next->origin == candidate.origin;
    const std::string word = kept ? next++->word : "";
    if (!kept || word != candidate.word) edits.push_back({list, candidate.origin, candidate.word, word});
  }
}

void FilterTrace::replay(std::vector<CandidateList>& lists) const {
  for (const Edit& edit : edits) {
    CandidateList& list = lists.at(edit.list);
    const auto candidate = std::ranges::find(list, edit.place, &Candidate::origin);
    if (candidate == list.end()) continue;
    if (edit.to.empty()) {
      list.erase(candidate);
    } else {
      candidate->word = edit.to;
    }
  }
}

std::size_t FilterTrace::dropped() const {
  return static_cast<std::size_t>(std::ranges::count(edits, "", &Edit::to));
}

void number_candidates(std::vector<CandidateList>& lists) {
  for (std::size_t generator = 0; generator < lists.size(); ++generator) {
    std::size_t place = 0;
    for (Candidate& candidate : lists[generator]) {
      candidate.generators = {generator};
      candidate.origin = place++;
    }
  }
}

}  // namespace lexgrid
