#include "models/networks/architectures/architectures.h"

#include <algorithm>
#include <array>
#include <string_view>
#include <vector>

namespace lexgrid {
namespace {

/// One of the two functions is set.
struct Architecture {
  std::string_view model_type;
  EncoderConfig (*masked)(const ConfigFile&) = nullptr;
  Seq2SeqConfig (*text)(const ConfigFile&) = nullptr;
};

constexpr auto architectures = std::to_array<Architecture>({
    {.model_type = "bert", .masked = bert_architecture},
    {.model_type = "roberta", .masked = roberta_architecture},
    {.model_type = "xlm-roberta", .masked = roberta_architecture},
    {.model_type = "distilbert", .masked = distilbert_architecture},
    {.model_type = "xlnet", .masked = xlnet_architecture},
    {.model_type = "bart", .text = bart_architecture},
    {.model_type = "pegasus", .text = pegasus_architecture},
});

/// The model types of one kind, as in "a, b and c".
std::string model_types(bool of_text) {
  std::vector<std::string_view> types;
  for (const Architecture& architecture : architectures) {
    if ((architecture.text != nullptr) == of_text) types.push_back(architecture.model_type);
  }
  std::string listed(types.front());
  for (std::size_t i = 1; i < types.size(); ++i) listed.append(i + 1 < types.size() ? ", " : " and ").append(types[i]);
  return listed;
}

const Architecture& architecture_of(const ConfigFile& file, bool of_text) {
  const std::string type = file.text("model_type");
  for (const Architecture& architecture : architectures) {
    if (architecture.model_type == type && (architecture.text != nullptr) == of_text) return architecture;
  }
  throw ConfigError("the architecture '" + type + "' is not supported; " + model_types(false) + " are, and " +
                    model_types(true) + " for paraphrases");
}

void check_sizes(const TransformerConfig& config, std::int64_t vocabulary, std::int64_t fewest_tokens,
                 const std::string& role) {
  if (std::min({config.layers, config.heads, config.width, config.inner_width, vocabulary}) < 1 ||
      config.width % config.heads != 0 || config.first_position < 0 ||
      config.positions - config.first_position < fewest_tokens) {
    throw ConfigError("these sizes describe no working " + role);
  }
}

}  // namespace

bool writes_text(const std::string& model_type) {
  return std::ranges::any_of(architectures, [&](const Architecture& architecture) {
    return architecture.model_type == model_type && architecture.text != nullptr;
  });
}

EncoderConfig encoder_config(const ConfigFile& file) {
  EncoderConfig config = architecture_of(file, false).masked(file);
  config.vocabulary = file.integer("vocab_size");
  config.tied = file.flag("tie_word_embeddings", true);
  if (const std::string type = file.text("position_embedding_type", "absolute"); type != "absolute")
    throw ConfigError("position embeddings of the type '" + type + "' are not supported; absolute ones are");
  if (file.flag("is_decoder", false)) throw ConfigError("the model is a decoder, not a masked language model");
  check_sizes(config, config.vocabulary, 8, "encoder");
  return config;
}

Seq2SeqConfig seq2seq_config(const ConfigFile& file) {
  Seq2SeqConfig config = architecture_of(file, true).text(file);
  config.vocabulary = file.integer("vocab_size");
  if (!file.flag("tie_word_embeddings", true)) throw ConfigError("untied embeddings are not supported");
  check_sizes(config.encoder, config.vocabulary, 4, "encoder");
  check_sizes(config.decoder, config.vocabulary, 4, "decoder");
  return config;
}

}  // namespace lexgrid
