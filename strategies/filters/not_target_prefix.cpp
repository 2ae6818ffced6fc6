#include "core/registry.h"
#include "core/text.h"
#include "strategies/filters/filter.h"

namespace lexgrid {
namespace {

class NotTargetPrefix : public Filter {
 public:
  CandidateList apply(const Instance& instance, CandidateList candidates) const override {
    const std::string target = caseless(instance.target, instance.language);
    std::erase_if(candidates, [&](const Candidate& candidate) {
      return target.starts_with(caseless(candidate.word, instance.language));
    });
    return candidates;
  }
};

}  // namespace

Component<Filter> not_target_prefix_filter() {
  return declare<Filter, NotTargetPrefix>({
      .name = "not_target_prefix",
      .help = "Drops the words that the target begins with. A model that copies a long target gives its first piece.",
      .needs_span = false,
  });
}

}  // namespace lexgrid
