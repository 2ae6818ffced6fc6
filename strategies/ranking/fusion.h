#pragma once

#include <cmath>
#include <string_view>
#include <unordered_map>

#include "strategies/ranking/ranker.h"

namespace lexgrid {

/// Orders words by the sum of the points that their places in the lists earn. Ties stay in order of first appearance.
class FusingRanker : public Ranker {
 public:
  CandidateList rank(const Instance& /*instance*/, std::span<const CandidateList> lists) const final {
    std::size_t longest = 0;
    for (const CandidateList& list : lists) longest = std::max(longest, list.size());
    // Place by place, so that the same places give the same sum whichever lists they are in.
    std::unordered_map<std::string_view, double> sums;
    for (std::size_t place = 0; place < longest; ++place) {
      for (const CandidateList& list : lists) {
        if (place < list.size())
          sums[list[place].word] += points(static_cast<double>(place + 1), static_cast<double>(longest));
      }
    }
    CandidateList ranked = merge(lists);
    for (Candidate& candidate : ranked) candidate.scores["points"] = sums.at(candidate.word);
    sort_by_score(ranked, "points");
    return ranked;
  }

 private:
  /// Places count from 1.
  virtual double points(double place, double longest_list) const = 0;
};

}  // namespace lexgrid
