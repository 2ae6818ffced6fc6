#include "core/registry.h"
#include "strategies/features/feature.h"
#include "strategies/features/scorers/similarity.h"

namespace lexgrid {
namespace {

class VectorsFeature : public WordFeature {
 public:
  VectorsFeature(const Parameters& parameters, Runtime& runtime)
      : similarity_(Similarity::shared(parameters, runtime)) {}

  FeatureTable describe(const Pool& pool) override {
    return {relative_column("", similarity_.cosines(pool.instance, pool.words))};
  }

 private:
  Similarity& similarity_;
};

}  // namespace

Component<Feature> vectors_feature() {
  return declare<Feature, VectorsFeature>({
      .name = "vectors",
      .help = "The cosine of the word's vector with the target's.",
      .parameters = {Similarity::parameter()},
      .needs_span = false,
  });
}

}  // namespace lexgrid
