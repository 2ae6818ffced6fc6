#include "models/networks/architectures/architectures.h"

#include <algorithm>
#include <cctype>
#include <vector>

// Each of these functions is defined in its architecture's own file.
// clang-format off
#define ARCHITECTURES \
  bert_architecture(), \
  roberta_architecture(), \
  distilbert_architecture(), \
  modernbert_architecture(), \
  xlnet_architecture(), \
  llama_architecture(), \
  mistral_architecture(), \
  qwen2_architecture(), \
  qwen3_architecture(), \
  bart_architecture(), \
  pegasus_architecture(), \
  m2m_100_architecture()
// clang-format on

namespace lexgrid {

Architecture ARCHITECTURES;

namespace {

const std::vector<Architecture>& architectures() {
  static const std::vector<Architecture> all{ARCHITECTURES};
  return all;
}

std::string small_letters_and_digits(const std::string& name) {
  std::string kept;
  for (const unsigned char letter : name) {
    if (std::isalnum(letter) != 0) kept += static_cast<char>(std::tolower(letter));
  }
  return kept;
}

/// Whether a class of transformers, such as "XLMRobertaForMaskedLM", is one of this model type.
bool is_class_of(const std::string& class_name, const std::string& model_type) {
  const std::size_t end = std::min({class_name.find("For"), class_name.find("LMHead"), class_name.rfind("Model")});
  return small_letters_and_digits(class_name.substr(0, end)) == small_letters_and_digits(model_type);
}

std::string named_architecture(const ConfigFile& file) {
  return file.text(file.has("model_type") ? "model_type" : "architectures.0");
}

/// Null where the configuration names none that is known.
const Architecture* find_architecture(const ConfigFile& file) {
  if (!names_architecture(file)) return nullptr;
  const std::string name = named_architecture(file);
  const auto is_named = [&](const std::string& type) {
    return file.has("model_type") ? type == name : is_class_of(name, type);
  };
  const auto found = std::ranges::find_if(
      architectures(), [&](const Architecture& one) { return std::ranges::any_of(one.model_types, is_named); });
  return found == architectures().end() ? nullptr : &*found;
}

/// Only a masked model is told by its tensors, since decoders that compute differently give theirs the same names.
const Architecture& architecture_by_tensors(const ConfigFile& file, const HasTensor& has_tensor) {
  for (const Architecture& architecture : architectures()) {
    if (architecture.kind != ModelKind::masked || !has_tensor) continue;
    try {
      const EncoderConfig config = std::get<0>(architecture.config)(file);
      if (has_tensor(config.prefix + config.words)) return architecture;
    } catch (const ConfigError&) {
      continue;  // The keys are those of another architecture.
    }
  }
  throw ConfigError(
      "it has no 'model_type' and no 'architectures', and the tensors do not tell what the model is; add a line such "
      "as "
      "\"model_type\": \"bert\"");
}

const Architecture& architecture_of(const ConfigFile& file, bool is_masked, const HasTensor& has_tensor) {
  const Architecture* architecture =
      names_architecture(file) ? find_architecture(file) : &architecture_by_tensors(file, has_tensor);
  if (architecture == nullptr) {
    throw ConfigError("the architecture '" + named_architecture(file) + "' is not supported. Masked models may be " +
                      model_types(ModelKind::masked) + "; causal ones " + model_types(ModelKind::causal) +
                      "; and those that rewrite a text " + model_types(ModelKind::seq2seq) +
                      ". Any other can run in a script of your own, as {program: {script: FILE}}, or behind a server, "
                      "as {chat: {endpoint: URL, ...}}");
  }
  if ((architecture->kind == ModelKind::masked) != is_masked)
    throw ConfigError("it describes " + name_of(architecture->kind) + ", which cannot serve here");
  if (file.has("quantization_config"))
    throw ConfigError("quantized checkpoints are not supported; take the original, and set 'precision'");
  return *architecture;
}

void check_sizes(const TransformerConfig& config, std::int64_t vocabulary, std::int64_t fewest_tokens,
                 const std::string& role) {
  if (std::min({config.layers, config.heads, config.width, config.inner_width, vocabulary}) < 1 ||
      std::min({config.first_position, config.num_key_value_heads, config.head_dim, config.window.reach}) < 0 ||
      (config.head_dim == 0 && config.width % config.heads != 0) ||
      config.heads % std::max<std::int64_t>(1, config.num_key_value_heads) != 0 ||
      config.positions - config.first_position < fewest_tokens) {
    throw ConfigError("these sizes describe no working " + role);
  }
}

}  // namespace

std::string model_types(ModelKind kind) {
  std::vector<std::string> types;
  for (const Architecture& architecture : architectures()) {
    if (architecture.kind == kind) std::ranges::copy(architecture.model_types, std::back_inserter(types));
  }
  std::string listed = types.front();
  for (std::size_t i = 1; i < types.size(); ++i) listed.append(i + 1 < types.size() ? ", " : " and ").append(types[i]);
  return listed;
}

std::string name_of(ModelKind kind) {
  if (kind == ModelKind::masked) return "a masked model";
  return kind == ModelKind::causal ? "a causal model" : "a model that rewrites a text";
}

bool names_architecture(const ConfigFile& file) {
  return file.has("model_type") || file.has("architectures.0");
}

ModelKind model_kind(const ConfigFile& file) {
  const Architecture* architecture = find_architecture(file);
  return architecture == nullptr ? ModelKind::masked : architecture->kind;
}

EncoderConfig encoder_config(const ConfigFile& file, const HasTensor& has_tensor) {
  EncoderConfig config = std::get<0>(architecture_of(file, true, has_tensor).config)(file);
  config.vocabulary = file.integer("vocab_size");
  config.tied = file.flag("tie_word_embeddings", true);
  if (file.flag("is_decoder", false)) throw ConfigError("the model is a decoder, not a masked language model");
  check_sizes(config, config.vocabulary, 8, "encoder");
  return config;
}

TextConfig text_config(const ConfigFile& file) {
  TextConfig config = std::get<1>(architecture_of(file, false, {}).config)(file);
  config.vocabulary = file.integer("vocab_size");
  if (config.encoder) check_sizes(*config.encoder, config.vocabulary, 4, "encoder");
  check_sizes(config.decoder, config.vocabulary, 4, "decoder");
  return config;
}

}  // namespace lexgrid
