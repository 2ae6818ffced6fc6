#include <algorithm>

#include "core/registry.h"
#include "core/text.h"
#include "strategies/filters/filter.h"

namespace lexgrid {
namespace {

class WholeWords : public Filter {
 public:
  CandidateList apply(const Instance& /*instance*/, CandidateList candidates) const override {
    std::erase_if(candidates,
                  [](const Candidate& candidate) { return !candidate.whole_word || !is_word(candidate.word); });
    return candidates;
  }
};

}  // namespace

Component<Filter> whole_words_filter() {
  return declare<Filter, WholeWords>({
      .name = "whole_words",
      .version = 1,
      .help = "Keeps whole words of Unicode letters, in their own case. The default.",
  });
}

}  // namespace lexgrid
