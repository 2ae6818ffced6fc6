#include "core/registry.h"
#include "strategies/ranking/fusion.h"

namespace lexgrid {
namespace {

class ReciprocalRank : public FusingRanker {
 public:
  explicit ReciprocalRank(const Parameters& parameters) : k_(parameters.get<double>("k")) {}

 private:
  double points(double place, double /*longest_list*/) const override { return 1 / (k_ + place); }

  double k_;
};

}  // namespace

Component<Ranker> reciprocal_rank_ranker() {
  return declare<Ranker, ReciprocalRank>({
      .name = "reciprocal_rank",
      .version = 1,
      .help = "A word gets 1 / (k + its place) from each list that holds it.",
      .parameters = {{"k", 60.0, "A higher k makes a first place count for less."}},
      .needs_span = false,
  });
}

}  // namespace lexgrid
