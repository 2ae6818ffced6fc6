#include <algorithm>

#include "core/registry.h"
#include "strategies/filters/filter.h"

namespace lexgrid {
namespace {

class WholeWords : public Filter {
 public:
  CandidateList apply(const Instance& /*instance*/, CandidateList candidates) const override {
    std::erase_if(candidates, [](const Candidate& candidate) { return !candidate.whole_word; });
    return candidates;
  }
};

}  // namespace

Component<Filter> whole_words_filter() {
  return declare<Filter, WholeWords>({
      .name = "whole_words",
      .version = 2,
      .help = "Drops a model's tokens that are not words: pieces, punctuation and special tokens. The default.",
      .needs_span = false,
  });
}

}  // namespace lexgrid
