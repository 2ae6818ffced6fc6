#include "models/checkpoints/text_config.h"

#include "models/checkpoints/config_json.h"
#include "models/json_file.h"
#include "models/model_folder.h"
#include "models/networks/architectures/architectures.h"

namespace lexgrid {
namespace {

using nlohmann::json;

void refuse_other_settings(const json& settings, const Location& file) {
  const json neutral{{"repetition_penalty", 1.0},
                     {"encoder_repetition_penalty", 1.0},
                     {"encoder_no_repeat_ngram_size", 0},
                     {"num_beam_groups", 1},
                     {"bad_words_ids", nullptr},
                     {"suppress_tokens", nullptr},
                     {"begin_suppress_tokens", nullptr},
                     {"sequence_bias", nullptr},
                     {"exponential_decay_length_penalty", nullptr}};
  for (const auto& [key, usual] : neutral.items()) {
    if (const json given = settings.value(key, json()); !given.empty() && given != usual) {
      throw Error(file, "the generation setting '{}' is not supported", key);
    }
  }
}

BeamSettings::EarlyStopping early_stopping_of(const json& settings) {
  using enum BeamSettings::EarlyStopping;
  const json given = settings.value("early_stopping", json());
  if (given == "never") return never;
  return given == true ? yes : no;
}

}  // namespace

TextConfig read_text_config(const std::filesystem::path& path) {
  return read_config_json(path, text_config);
}

BeamSettings read_beam_settings(const std::filesystem::path& folder) {
  const auto path = folder / (std::filesystem::exists(folder / generation_file) ? generation_file : config_file);
  const json settings = read_json(path);
  const Location file{path.string()};
  const std::int64_t vocabulary = read_text_config(folder / config_file).vocabulary;
  return blaming(path, [&] {
    refuse_other_settings(settings, file);
    const auto token = [&](const char* key) -> TokenId {
      const json& given = settings.at(key);
      const TokenId id = given.is_array() && given.size() == 1 ? given.front() : given;
      if (id < 0 || id >= vocabulary) throw Error(file, "{} is not one of the model's tokens", key);
      return id;
    };
    const auto token_if_set = [&](const char* key) {
      return settings.value(key, json()).is_null() ? std::nullopt : std::optional(token(key));
    };
    return BeamSettings{.start = token("decoder_start_token_id"),
                        .end = token("eos_token_id"),
                        .forced_first = token_if_set("forced_bos_token_id"),
                        .forced_last = token_if_set("forced_eos_token_id"),
                        .length_penalty = value_or(settings, "length_penalty", 1.0),
                        .early_stopping = early_stopping_of(settings),
                        .no_repeat_ngram_size = value_or<std::size_t>(settings, "no_repeat_ngram_size", 0)};
  });
}

}  // namespace lexgrid
