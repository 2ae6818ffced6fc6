#include "core/registry.h"
#include "strategies/features/scorers/pairwise_classifier.h"
#include "strategies/ranking/voting.h"

namespace lexgrid {
namespace {

class VoteWithTies : public VotingRanker {
 public:
  VoteWithTies(const Parameters& parameters, Runtime& runtime)
      : VotingRanker(parameters),
        classifier_(PairwiseClassifier::shared(parameters, runtime)),
        top_(parameters.count("top")) {}

 private:
  void reorder(std::span<Candidate> by_votes) const override {
    for (std::size_t start = 0, end = 0; start < std::min(top_, by_votes.size()); start = end) {
      while (end < by_votes.size() && by_votes[end].generators.size() == by_votes[start].generators.size()) ++end;
      classifier_.sort(by_votes.subspan(start, end - start), classifier_.ngrams);
    }
  }

  const PairwiseClassifier& classifier_;
  std::size_t top_;
};

}  // namespace

Component<Ranker> vote_with_ties_ranker() {
  return declare<Ranker, VoteWithTies>({
      .name = "vote_with_ties",
      .version = 1,
      .help = "Takes the vote, and breaks its ties with the pairwise classifier.",
      .parameters = {PairwiseClassifier::parameter(),
                     VotingRanker::top_parameter(
                         "A tie is broken if any of its words is within this many places of the top."),
                     VotingRanker::cut_parameter()},
      .needs_span = false,
  });
}

}  // namespace lexgrid
