#include "strategies/features/scorers/meaning.h"

#include "core/registry.h"
#include "strategies/features/feature.h"

namespace lexgrid {
namespace {

class MeaningFeature : public WordFeature {
 public:
  MeaningFeature(const Parameters& parameters, Runtime& runtime) : meaning_(Meaning::shared(parameters, runtime)) {}

  FeatureTable describe(const Pool& pool) override {
    return {relative_column("", meaning_.scores(pool.instance, pool.words))};
  }

 private:
  Meaning& meaning_;
};

}  // namespace

Component<Feature> meaning_feature() {
  return declare<Feature, MeaningFeature>({
      .name = "meaning",
      .help = "The BERTScore of the sentence with the word in it, against the original.",
      .parameters = Meaning::parameters(),
  });
}

}  // namespace lexgrid
