#include "core/registry.h"
#include "strategies/features/feature.h"
#include "strategies/features/scorers/cefr_levels.h"

namespace lexgrid {
namespace {

class LevelFeature : public WordFeature {
 public:
  LevelFeature(const Parameters& parameters, Runtime& runtime) : levels_(CefrLevels::shared(parameters, runtime)) {}

  FeatureTable describe(const Pool& pool) override {
    return {{"", levels_.levels(pool.instance, pool.words), FeatureColumn::Trend::falling}};
  }

 private:
  CefrLevels& levels_;
};

}  // namespace

Component<Feature> level_feature() {
  return declare<Feature, LevelFeature>({
      .name = "level",
      .help = "The word's CEFR level in the sentence, from 1 for A1 to 6 for C2.",
      .parameters = CefrLevels::parameters(),
  });
}

}  // namespace lexgrid
