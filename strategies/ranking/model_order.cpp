#include <algorithm>

#include "core/registry.h"
#include "strategies/ranking/ranker.h"

namespace lexgrid {
namespace {

class ModelOrder : public Ranker {
 public:
  CandidateList rank(const Instance& /*instance*/, std::span<const CandidateList> lists) const override {
    return merge_by_turns(lists);
  }
};

}  // namespace

Component<Ranker> model_order_ranker() {
  return declare<Ranker, ModelOrder>({
      .name = "model_order",
      .version = 1,
      .help =
          "Keeps the model's order. A pool's lists take turns: all first words, then all second words. The default.",
      .needs_span = false,
  });
}

}  // namespace lexgrid
