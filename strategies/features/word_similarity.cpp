#include "core/registry.h"
#include "core/text.h"
#include "strategies/features/feature.h"
#include "strategies/features/scorers/consensus.h"
#include "strategies/features/scorers/embeddings.h"

namespace lexgrid {
namespace {

class WordSimilarityFeature : public Feature {
 public:
  WordSimilarityFeature(const Parameters& parameters, Runtime& runtime)
      : embeddings_(Embeddings::shared(parameters, runtime)) {}

  FeatureTable describe(const Pool& pool) override {
    std::vector<std::string> leaders;
    for (const std::size_t leader : Consensus(pool).leaders) leaders.push_back(pool.words[leader]);
    const std::vector<std::string> target{lowercase_in(pool.instance.target, pool.instance.language)};
    return {relative_column("to the target", embeddings_.mean_cosines(pool.instance, pool.words, target)),
            relative_column("to the leaders", embeddings_.mean_cosines(pool.instance, pool.words, leaders))};
  }

 private:
  Embeddings& embeddings_;
};

}  // namespace

Component<Feature> word_similarity_feature() {
  return declare<Feature, WordSimilarityFeature>({
      .name = "word_similarity",
      .help = "How similar a sentence encoder finds the word to the target, and to the generators' best words.",
      .parameters = {Embeddings::parameter()},
      .needs_span = false,
  });
}

}  // namespace lexgrid
