#include "core/registry.h"
#include "lexicon/word_frequencies.h"
#include "strategies/ranking/ranker.h"

namespace lexgrid {
namespace {

class Frequency : public Ranker {
 public:
  Frequency(const Parameters& parameters, Runtime& runtime)
      : frequencies_(WordFrequencies::shared(parameters, runtime)) {}

  CandidateList rank(const Instance& /*instance*/, std::span<const CandidateList> lists) const override {
    CandidateList ranked = merge(lists);
    for (Candidate& candidate : ranked) candidate.scores["frequency"] = frequencies_.of_candidate(candidate.word);
    sort_by_score(ranked, "frequency");
    return ranked;
  }

 private:
  const WordFrequencies& frequencies_;
};

}  // namespace

Component<Ranker> frequency_ranker() {
  return declare<Ranker, Frequency>({
      .name = "frequency",
      .version = 3,
      .help = "Puts the commonest word first, whatever its case. Ties stay in order of first appearance.",
      .parameters = {WordFrequencies::parameter()},
      .needs_span = false,
  });
}

}  // namespace lexgrid
