#include "core/registry.h"
#include "strategies/features/feature.h"

namespace lexgrid {
namespace {

class PlaceFeature : public Feature {
 public:
  FeatureTable describe(const Pool& pool) override {
    return {
        {"", pool.each([](std::size_t word) { return static_cast<double>(word + 1); }), FeatureColumn::Trend::falling}};
  }
};

}  // namespace

Component<Feature> place_feature() {
  return declare<Feature, PlaceFeature>({
      .name = "place",
      .help = "The word's place in the incoming list, from 1. A weight below 0 favours that order.",
      .needs_span = false,
  });
}

}  // namespace lexgrid
