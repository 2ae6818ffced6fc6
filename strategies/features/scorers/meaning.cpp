#include "strategies/features/scorers/meaning.h"

#include <fmt/format.h>

#include "core/cache/digest.h"
#include "models/bert_score.h"
#include "models/masked_model.h"
#include "strategies/features/scorers/loading.h"

namespace lexgrid {
namespace {

constexpr std::size_t meaning_version = 1;

}  // namespace

std::vector<ParameterSpec> Meaning::parameters() {
  return {encoder_parameter("meaning_model", "FacebookAI/roberta-large", "The masked model for BERTScore.",
                            meaning_version),
          {.name = "meaning_layer",
           .default_value = 0,
           .help = "The layer that BERTScore reads. 0 takes the default of the package bert-score.",
           .most = 1000}};
}

Meaning& Meaning::shared(const Parameters& parameters, Runtime& runtime) {
  const auto& model = parameters.get<Resource>("meaning_model");
  const std::size_t layer = BertScorer::resolve_layer(model.path, parameters.count("meaning_layer"));
  return runtime.shared<Meaning>(fmt::format("meaning {} {}", model.digest, layer), model, layer, runtime);
}

Meaning::Meaning(Resource model, std::size_t layer, Runtime& runtime)
    : model_(std::move(model)),
      layer_(layer),
      key_(KeyBuilder("bertscore")
               .add(meaning_version)
               .add(masked_model_version)
               .add(model_.digest)
               .add(layer)
               .finish()),
      runtime_(runtime),
      known_(runtime, key_, "BERTScore") {}

std::vector<double> Meaning::scores(const Instance& instance, std::span<const std::string> words) {
  return known_.numbers(instance, words, [&](std::span<const std::string> fresh) {
    return BertScorer(runtime_, model_, layer_)
        .f1({instance.before(), instance.spelling(), instance.after()}, in_place_of_target(instance, fresh));
  });
}

}  // namespace lexgrid
