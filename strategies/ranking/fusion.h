#pragma once

#include <cmath>
#include <string_view>

#include <boost/unordered/unordered_flat_map.hpp>

#include "strategies/ranking/ranker.h"

namespace lexgrid {

/// Orders words by the sum of the points that their places in the lists earn. Ties stay in order of first appearance.
class FusingRanker : public Ranker {
 public:
  CandidateList rank(const Instance& /*instance*/, std::span<const CandidateList> lists) const final {
    std::size_t longest = 0;
    for (const CandidateList& list : lists) longest = std::max(longest, list.size());
    CandidateList ranked = merge(lists);
    // Place by place, so that the same places give the same sum whichever lists they are in.
    boost::unordered_flat_map<std::string_view, double> sums(ranked.size());
    for (std::size_t place = 0; place < longest; ++place) {
      const double earned = points(static_cast<double>(place + 1), static_cast<double>(longest));
      for (const CandidateList& list : lists) {
        if (place < list.size()) sums[list[place].word] += earned;
      }
    }
    const std::string score = "points";
    for (Candidate& candidate : ranked) candidate.scores[score] = sums.at(candidate.word);
    sort_by_score(ranked, score);
    return ranked;
  }

 private:
  /// Places count from 1.
  virtual double points(double place, double longest_list) const = 0;
};

}  // namespace lexgrid
