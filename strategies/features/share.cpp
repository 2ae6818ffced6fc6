#include "core/registry.h"
#include "strategies/features/feature.h"
#include "strategies/features/scorers/consensus.h"

namespace lexgrid {
namespace {

class ShareFeature : public Feature {
 public:
  FeatureTable describe(const Pool& pool) override { return {relative_column("", Consensus(pool).shares)}; }
};

}  // namespace

Component<Feature> share_feature() {
  return declare<Feature, ShareFeature>({
      .name = "share",
      .help = "The word's share of the reciprocal ranks in all generators' lists. It runs no model.",
      .needs_span = false,
  });
}

}  // namespace lexgrid
