#include "strategies/features/scorers/slot_tagger.h"

#include "core/cache/digest.h"
#include "core/error.h"
#include "lexicon/forms.h"
#include "models/masked_model.h"
#include "models/trained_file.h"
#include "strategies/features/scorers/loading.h"

namespace lexgrid {
namespace {

/// Raise it with any change to how a sentence is shown to the tagger.
constexpr std::size_t tagger_version = 1;
/// The tokens that are shown on either side of the slot. More would cost time and change few tags.
constexpr std::size_t tagger_reach = 32;

std::vector<std::string> tokens_of(std::string_view text) {
  const auto tokens = split_into_tokens(text);
  return {tokens.begin(), tokens.end()};
}

}  // namespace

std::vector<ParameterSpec> SlotTagger::parameters() {
  const auto check = [](const std::filesystem::path& path, const std::string& language) {
    TrainedFile::read(path, "tagger", language);
  };
  return {
      {.name = "tagger",
       .default_value = Resource{},
       .help = "The tagger of parts of speech and forms.",
       .resource = {.check = check, .trainer = "tagger"}},
      encoder_parameter("encoder", default_tagger_encoder, "The masked model that the tagger reads.", tagger_version)};
}

SlotTagger& SlotTagger::shared(const Parameters& parameters, Runtime& runtime) {
  const std::string key = parameters.get<Resource>("tagger").digest + parameters.get<Resource>("encoder").digest;
  return runtime.shared<SlotTagger>("slot tagger " + key, parameters, runtime);
}

SlotTagger::SlotTagger(const Parameters& parameters, Runtime& runtime)
    : encoder_files_(parameters.get<Resource>("encoder")),
      runtime_(runtime),
      head_(TaggerHead::decode(TrainedFile::read(parameters.path("tagger"), "tagger").model)),
      known_(runtime, KeyBuilder("tags").add(tagger_version).add(masked_model_version).add(head_.encode()).finish(),
             "tagging") {
  if (head_.encoder_digest != encoder_files_.digest) {
    throw Error("the tagger was trained on other weights than those of {}; set 'encoder' to the {} that it had",
                encoder_files_.name, head_.encoder_name);
  }
}

std::vector<WordTag> SlotTagger::tags(const Instance& instance, std::span<const std::string> words) {
  std::vector<WordTag> tags;
  for (const std::string& text :
       known_.answers(instance, words, [&](auto fresh) { return compute(instance, fresh); })) {
    tags.push_back(WordTag::from_text(text));
  }
  return tags;
}

WordTag SlotTagger::target_tag(const Instance& instance) {
  const std::string spelling = instance.spelling();
  return tags(instance, {&spelling, 1}).front();
}

std::vector<bool> SlotTagger::agreement(const Instance& instance, std::span<const std::string> words) {
  if (words.empty()) return {};
  const WordTag target = target_tag(instance);
  std::vector<bool> agrees;
  for (const WordTag& tag : tags(instance, words)) agrees.push_back(same_form(tag, target));
  return agrees;
}

std::vector<std::string> SlotTagger::compute(const Instance& instance, std::span<const std::string> words) {
  const WordEncoder encoder(runtime_, encoder_files_, head_.first_layer, head_.last_layer);
  auto before = tokens_of(instance.before());
  before.erase(before.begin(), before.end() - static_cast<std::ptrdiff_t>(std::min(tagger_reach, before.size())));
  auto after = tokens_of(instance.after());
  after.resize(std::min(tagger_reach, after.size()));
  std::vector<WordEncoder::Sentence> sentences(words.size(), before);
  for (std::size_t i = 0; i < words.size(); ++i) {
    for (const std::string_view word : split_at_spaces(words[i])) sentences[i].emplace_back(word);
    sentences[i].insert(sentences[i].end(), after.begin(), after.end());
  }
  std::vector<std::string> tags(words.size());
  const auto tag = [&](std::size_t sentence, std::size_t /*word*/, std::span<const float> states) {
    tags[sentence] = head_.tag(states).text();
  };
  encoder.encode(sentences, tag, before.size());
  return tags;
}

}  // namespace lexgrid
