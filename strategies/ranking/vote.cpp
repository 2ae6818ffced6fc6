#include "core/registry.h"
#include "strategies/ranking/voting.h"

namespace lexgrid {

Component<Ranker> vote_ranker() {
  return declare<Ranker, VotingRanker>({
      .name = "vote",
      .version = 1,
      .help = "Orders the words by how many of a pool's lists hold them. Ties stay in order of first appearance.",
      .parameters = {VotingRanker::cut_parameter()},
      .needs_span = false,
  });
}

}  // namespace lexgrid
