#include "core/registry.h"
#include "strategies/filters/filter.h"

namespace lexgrid {
namespace {

class None : public Filter {
 public:
  CandidateList apply(const Instance& /*instance*/, CandidateList candidates) const override { return candidates; }
};

}  // namespace

Component<Filter> none_filter() {
  return declare<Filter, None>({.name = "none", .version = 1, .help = "Keeps every token.", .needs_span = false});
}

}  // namespace lexgrid
