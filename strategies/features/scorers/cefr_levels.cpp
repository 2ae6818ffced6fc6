#include "strategies/features/scorers/cefr_levels.h"

#include <nlohmann/json.hpp>

#include "core/cache/digest.h"
#include "core/cefr.h"
#include "core/error.h"
#include "models/masked_model.h"
#include "models/support_vectors.h"
#include "models/trained_file.h"
#include "strategies/features/scorers/loading.h"

namespace lexgrid {
namespace {

/// Raise it with any change to how a sentence is shown to the classifier.
constexpr std::size_t levels_version = 1;

}  // namespace

std::string CefrClassifier::encode() const {
  std::string bytes;
  nlohmann::json::to_msgpack({{"encoder_digest", encoder_digest},
                              {"encoder_name", encoder_name},
                              {"layers", layers},
                              {"machine", nlohmann::json::binary({machine.begin(), machine.end()})}},
                             bytes);
  return bytes;
}

CefrClassifier CefrClassifier::decode(std::string_view bytes) {
  const auto parts = nlohmann::json::from_msgpack(bytes);
  const auto& saved = parts.at("machine").get_binary();
  return {parts.at("encoder_digest"), parts.at("encoder_name"), parts.at("layers"), {saved.begin(), saved.end()}};
}

std::vector<ParameterSpec> CefrLevels::parameters() {
  const auto check = [](const std::filesystem::path& path, const std::string& language) {
    TrainedFile::read(path, "cefr", language);
  };
  return {{.name = "cefr",
           .default_value = Resource{},
           .help = "The classifier of a word's CEFR level in its sentence.",
           .resource = {.check = check, .trainer = "cefr"}},
          encoder_parameter("cefr_encoder", default_cefr_encoder, "The masked model that the CEFR classifier reads.",
                            levels_version)};
}

ParameterSpec CefrLevels::max_level_parameter(const std::string& default_level) {
  return {"max_level", default_level, "The reader's level. Harder words are dropped.", cefr_names()};
}

CefrLevels& CefrLevels::shared(const Parameters& parameters, Runtime& runtime) {
  const std::string key = parameters.get<Resource>("cefr").digest + parameters.get<Resource>("cefr_encoder").digest;
  return runtime.shared<CefrLevels>("cefr levels " + key, parameters, runtime);
}

CefrLevels::CefrLevels(const Parameters& parameters, Runtime& runtime)
    : encoder_(parameters.get<Resource>("cefr_encoder")),
      runtime_(runtime),
      classifier_(CefrClassifier::decode(TrainedFile::read(parameters.path("cefr"), "cefr").model)),
      key_(KeyBuilder("levels")
               .add(levels_version)
               .add(masked_model_version)
               .add(encoder_.digest)
               .add(sha256(classifier_.machine))
               .finish()),
      known_(runtime, key_, "CEFR levels") {
  if (classifier_.encoder_digest != encoder_.digest) {
    throw Error(
        "the CEFR classifier was trained on other weights than those of {}; set 'cefr_encoder' to the {} that it had",
        encoder_.name, classifier_.encoder_name);
  }
}

std::vector<double> CefrLevels::levels(const Instance& instance, std::span<const std::string> words) {
  return known_.numbers(instance, words, [&](std::span<const std::string> fresh) {
    const WordEncoder encoder(runtime_, encoder_, 1, classifier_.layers);
    auto& machine = runtime_.shared<SupportVectorClassifier>(key_, classifier_.machine);
    const std::vector<int> levels = machine.predict(encoder.word_means(in_place_of_target(instance, fresh)));
    return std::vector<double>(levels.begin(), levels.end());
  });
}

}  // namespace lexgrid
