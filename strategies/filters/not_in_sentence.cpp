#include "core/registry.h"
#include "strategies/features/scorers/repetition.h"
#include "strategies/filters/filter.h"

namespace lexgrid {
namespace {

class NotInSentence : public Filter {
 public:
  CandidateList apply(const Instance& instance, CandidateList candidates) const override {
    const std::vector<bool> repeated = repeats(instance, candidates);
    keep_where(candidates, [&](std::size_t place) { return !repeated[place]; });
    return candidates;
  }
};

}  // namespace

Component<Filter> not_in_sentence_filter() {
  return declare<Filter, NotInSentence>({
      .name = "not_in_sentence",
      .version = 2,
      .help = "Drops the words that the sentence has elsewhere.",
      .needs_span = false,
  });
}

}  // namespace lexgrid
