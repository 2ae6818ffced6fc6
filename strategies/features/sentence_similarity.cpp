#include "core/registry.h"
#include "strategies/features/feature.h"
#include "strategies/features/scorers/embeddings.h"

namespace lexgrid {
namespace {

class SentenceSimilarityFeature : public WordFeature {
 public:
  SentenceSimilarityFeature(const Parameters& parameters, Runtime& runtime)
      : embeddings_(Embeddings::shared(parameters, runtime)) {}

  FeatureTable describe(const Pool& pool) override {
    const auto cosines = embeddings_.in_context(pool.instance, pool.words);
    return {relative_column("of the text", pool.each([&](std::size_t i) { return cosines[i].text; })),
            relative_column("of the word in it", pool.each([&](std::size_t i) { return cosines[i].word; }))};
  }

 private:
  Embeddings& embeddings_;
};

}  // namespace

Component<Feature> sentence_similarity_feature() {
  return declare<Feature, SentenceSimilarityFeature>({
      .name = "sentence_similarity",
      .help = "How similar a sentence encoder finds the text with the word in it to the original text.",
      .parameters = {Embeddings::parameter()},
  });
}

}  // namespace lexgrid
