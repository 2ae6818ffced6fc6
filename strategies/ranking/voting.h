#pragma once

#include <algorithm>

#include "core/parameters.h"
#include "strategies/ranking/ranker.h"

namespace lexgrid {

/// CENTAL's rankers: a vote, then perhaps another order for its start, then perhaps the cut at the target.
class VotingRanker : public Ranker {
 public:
  static ParameterSpec cut_parameter() {
    return {"cut_at_target", false, "End the list before the target, as CENTAL's submissions did."};
  }
  static ParameterSpec top_parameter(std::string help) {
    return {.name = "top", .default_value = 10, .help = std::move(help), .least = 1, .most = 1000};
  }

  explicit VotingRanker(const Parameters& parameters) : cut_(parameters.get<bool>("cut_at_target")) {}

  CandidateList rank(const Instance& instance, std::span<const CandidateList> lists) const final {
    CandidateList ranked = merge(lists);
    for (Candidate& candidate : ranked) candidate.scores["votes"] = static_cast<double>(candidate.generators.size());
    sort_by_score(ranked, "votes");
    reorder(ranked);
    if (cut_) {
      const auto is_target = [&](const Candidate& candidate) { return instance.is_target(candidate.word); };
      ranked.erase(std::ranges::find_if(ranked, is_target), ranked.end());
    }
    return ranked;
  }

 private:
  virtual void reorder(std::span<Candidate> /*by_votes*/) const {}

  bool cut_;
};

}  // namespace lexgrid
