#include "core/registry.h"
#include "lexicon/readings.h"
#include "strategies/filters/filter.h"

namespace lexgrid {
namespace {

class InDictionary : public Filter {
 public:
  InDictionary(const Parameters& parameters, Runtime& runtime) : readings_(ReadingsOf::shared(parameters, runtime)) {}

  CandidateList apply(const Instance& /*instance*/, CandidateList candidates) const override {
    std::erase_if(candidates, [&](const Candidate& candidate) { return !readings_(candidate.word).is_listed; });
    return candidates;
  }

 private:
  const ReadingsOf& readings_;
};

}  // namespace

Component<Filter> in_dictionary_filter() {
  return declare<Filter, InDictionary>({
      .name = "in_dictionary",
      .version = 1,
      .help = "Drops non-words: it keeps what the dictionary lists, and phrases of such words.",
      .parameters = {dictionary_parameter(check_dela_words)},
      .needs_span = false,
  });
}

}  // namespace lexgrid
