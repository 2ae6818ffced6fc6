#include "core/registry.h"
#include "lexicon/word_frequencies.h"
#include "strategies/filters/filter.h"

namespace lexgrid {
namespace {

class Common : public Filter {
 public:
  Common(const Parameters& parameters, Runtime& runtime)
      : frequencies_(WordFrequencies::shared(parameters, runtime)), above_(parameters.get<double>("above")) {}

  CandidateList apply(const Instance& /*instance*/, CandidateList candidates) const override {
    std::erase_if(candidates, [&](const Candidate& candidate) {
      return zipf_of(frequencies_.of_candidate(candidate.word)) <= above_;
    });
    return candidates;
  }

 private:
  const WordFrequencies& frequencies_;
  double above_;
};

}  // namespace

Component<Filter> common_filter() {
  return declare<Filter, Common>({
      .name = "common",
      .version = 3,
      .help = "Drops rare words (LSBert).",
      .parameters = {{.name = "above",
                      .default_value = 3.0,
                      .help = "The Zipf frequency that a word must exceed. 3 means once in a million words.",
                      .most = 9},
                     WordFrequencies::parameter()},
      .needs_span = false,
  });
}

}  // namespace lexgrid
