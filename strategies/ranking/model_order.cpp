#include <algorithm>

#include "core/registry.h"
#include "strategies/ranking/ranker.h"

namespace lexgrid {
namespace {

class ModelOrder : public Ranker {
 public:
  CandidateList rank(const Instance& /*instance*/, std::span<const CandidateList> lists) const override {
    std::vector<CandidateList> by_place;
    for (const CandidateList& list : lists) {
      by_place.resize(std::max(by_place.size(), list.size()));
      for (std::size_t place = 0; place < list.size(); ++place) by_place[place].push_back(list[place]);
    }
    return merge(by_place);
  }
};

}  // namespace

Component<Ranker> model_order_ranker() {
  return declare<Ranker, ModelOrder>({
      .name = "model_order",
      .version = 1,
      .help =
          "Keeps the model's order. A pool's lists take turns: all first words, then all second words. The default.",
  });
}

}  // namespace lexgrid
