#include "core/registry.h"
#include "core/text.h"
#include "strategies/filters/filter.h"

namespace lexgrid {
namespace {

class Lowercase : public Filter {
 public:
  CandidateList apply(const Instance& instance, CandidateList candidates) const override {
    for (Candidate& candidate : candidates) candidate.word = lowercase_in(candidate.word, instance.language);
    return candidates;
  }
};

}  // namespace

Component<Filter> lowercase_filter() {
  return declare<Filter, Lowercase>({.name = "lowercase",
                                     .version = 2,
                                     .help = "Lowercases every candidate, by the language's rules.",
                                     .needs_span = false});
}

}  // namespace lexgrid
