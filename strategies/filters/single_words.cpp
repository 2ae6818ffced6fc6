#include <algorithm>

#include "core/registry.h"
#include "core/text.h"
#include "strategies/filters/filter.h"

namespace lexgrid {
namespace {

class SingleWords : public Filter {
 public:
  CandidateList apply(const Instance& /*instance*/, CandidateList candidates) const override {
    std::erase_if(candidates,
                  [](const Candidate& candidate) { return !candidate.whole_word || !is_word(candidate.word); });
    return candidates;
  }
};

}  // namespace

Component<Filter> single_words_filter() {
  return declare<Filter, SingleWords>({
      .name = "single_words",
      .version = 1,
      .help = "Keeps whole words of letters alone, so it drops any generator's phrases and hyphenated words.",
      .needs_span = false,
  });
}

}  // namespace lexgrid
