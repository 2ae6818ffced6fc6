#include "core/registry.h"
#include "strategies/ranking/ranker.h"

namespace lexgrid {
namespace {

class Vote : public Ranker {
 public:
  CandidateList rank(const Instance& /*instance*/, std::span<const CandidateList> lists) const override {
    CandidateList ranked = merge(lists);
    for (Candidate& candidate : ranked) candidate.scores["votes"] = static_cast<double>(candidate.generators.size());
    sort_by_score(ranked, "votes");
    return ranked;
  }
};

}  // namespace

Component<Ranker> vote_ranker() {
  return declare<Ranker, Vote>({
      .name = "vote",
      .version = 1,
      .help = "Puts first the words that most of a pool's lists hold. Ties stay in order of first appearance.",
  });
}

}  // namespace lexgrid
