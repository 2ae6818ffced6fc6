#include "core/registry.h"
#include "strategies/features/feature.h"
#include "strategies/features/scorers/slot_tagger.h"

namespace lexgrid {
namespace {

class GrammarFeature : public WordFeature {
 public:
  GrammarFeature(const Parameters& parameters, Runtime& runtime) : tagger_(SlotTagger::shared(parameters, runtime)) {}

  FeatureTable describe(const Pool& pool) override {
    const std::vector<bool> agrees = tagger_.agreement(pool.instance, pool.words);
    return {{"", {agrees.begin(), agrees.end()}, FeatureColumn::Trend::rising}};
  }

 private:
  SlotTagger& tagger_;
};

}  // namespace

Component<Feature> grammar_feature() {
  return declare<Feature, GrammarFeature>({
      .name = "grammar",
      .help = "1 where the word is tagged like the target in the sentence, and otherwise 0.",
      .parameters = SlotTagger::parameters(),
  });
}

}  // namespace lexgrid
