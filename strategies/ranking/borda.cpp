#include "core/registry.h"
#include "strategies/ranking/fusion.h"

namespace lexgrid {
namespace {

class Borda : public FusingRanker {
  double points(double place, double longest_list) const override { return longest_list + 1 - place; }
};

}  // namespace

Component<Ranker> borda_ranker() {
  return declare<Ranker, Borda>({
      .name = "borda",
      .version = 1,
      .help = "A word gets the longest list's length for a first place, and a point less for each place after it.",
      .needs_span = false,
  });
}

}  // namespace lexgrid
