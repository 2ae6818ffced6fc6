#include "core/registry.h"
#include "lexicon/word_frequencies.h"
#include "strategies/features/feature.h"

namespace lexgrid {
namespace {

class FrequencyFeature : public WordFeature {
 public:
  FrequencyFeature(const Parameters& parameters, Runtime& runtime)
      : frequencies_(WordFrequencies::shared(parameters, runtime)) {}

  FeatureTable describe(const Pool& pool) override {
    const auto zipfs = pool.each([&](std::size_t word) { return frequencies_.zipf_of_phrase(pool.words[word]); });
    const double target = frequencies_.zipf_of_phrase(pool.instance.target);
    return {{"Zipf", zipfs}, {"above the target's", pool.each([&](std::size_t word) { return zipfs[word] - target; })}};
  }

 private:
  const WordFrequencies& frequencies_;
};

}  // namespace

Component<Feature> frequency_feature() {
  return declare<Feature, FrequencyFeature>({
      .name = "frequency",
      .help = "The word's Zipf frequency, and how far that is above the target's.",
      .parameters = {WordFrequencies::parameter()},
      .needs_span = false,
  });
}

}  // namespace lexgrid
