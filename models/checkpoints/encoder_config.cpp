#include "models/checkpoints/encoder_config.h"

#include <algorithm>

#include "models/json_file.h"

namespace lexgrid {
namespace {

using nlohmann::json;

// Absent keys take the defaults that transformers gives them.
EncoderConfig bert_config(const json& config, const Location& file) {
  return {.family = EncoderConfig::Family::bert,
          .activation = parse_activation(config.value("hidden_act", "gelu"), file),
          .layers = config.at("num_hidden_layers"),
          .heads = config.at("num_attention_heads"),
          .width = config.at("hidden_size"),
          .inner_width = config.at("intermediate_size"),
          .token_types = config.value("type_vocab_size", 2),
          .norm_epsilon = config.value("layer_norm_eps", 1e-12)};
}

EncoderConfig roberta_config(const json& config, const Location& file) {
  EncoderConfig result = bert_config(config, file);
  result.family = EncoderConfig::Family::roberta;
  result.first_position = std::int64_t{value_or(config, "pad_token_id", 1)} + 1;
  return result;
}

EncoderConfig distilbert_config(const json& config, const Location& file) {
  return {.family = EncoderConfig::Family::distilbert,
          .activation = parse_activation(config.value("activation", "gelu"), file),
          .layers = config.at("n_layers"),
          .heads = config.at("n_heads"),
          .width = config.at("dim"),
          .inner_width = config.at("hidden_dim"),
          .norm_epsilon = 1e-12};
}

EncoderConfig xlnet_config(const json& config, const Location& file) {
  const EncoderConfig result{.family = EncoderConfig::Family::xlnet,
                             .activation = parse_activation(config.value("ff_activation", "gelu"), file),
                             .layers = config.at("n_layer"),
                             .heads = config.at("n_head"),
                             .width = config.at("d_model"),
                             .inner_width = config.at("d_inner"),
                             .norm_epsilon = config.value("layer_norm_eps", 1e-12)};
  if (config.value("attn_type", "bi") != "bi" || config.value("bi_data", false) || config.value("clamp_len", -1) > 0 ||
      result.width % 2 != 0) {
    throw Error(file, "XLNet is supported with attn_type 'bi', an even d_model, and neither bi_data nor clamp_len");
  }
  return result;
}

EncoderConfig family_config(const json& config, const Location& file) {
  const std::string type = config.at("model_type");
  if (type == "bert") return bert_config(config, file);
  if (type == "roberta" || type == "xlm-roberta") return roberta_config(config, file);
  if (type == "distilbert") return distilbert_config(config, file);
  if (type == "xlnet") return xlnet_config(config, file);
  throw Error(file,
              "the architecture '{}' is not supported; bert, roberta, xlm-roberta, distilbert and xlnet are, and bart "
              "and pegasus for paraphrases",
              type);
}

}  // namespace

Activation parse_activation(const std::string& name, const Location& file) {
  if (name == "gelu") return Activation::gelu;
  if (name == "gelu_new" || name == "gelu_pytorch_tanh") return Activation::gelu_tanh;
  if (name == "relu") return Activation::relu;
  throw Error(file, "the activation '{}' is not supported; gelu, gelu_new and relu are", name);
}

EncoderConfig read_encoder_config(const std::filesystem::path& path) {
  const json config = read_json(path);
  const Location file{path.string()};
  return blaming(path, [&] {
    EncoderConfig result = family_config(config, file);
    result.vocabulary = config.at("vocab_size");
    // XLNet has no limit of its own.
    result.positions =
        result.family == EncoderConfig::Family::xlnet ? 512 : config.value("max_position_embeddings", 512);
    result.tied = config.value("tie_word_embeddings", true);

    if (const std::string positions = config.value("position_embedding_type", "absolute"); positions != "absolute") {
      throw Error(file, "position embeddings of the type '{}' are not supported; absolute ones are", positions);
    }
    if (config.value("is_decoder", false)) throw Error(file, "the model is a decoder, not a masked language model");
    constexpr std::int64_t fewest_tokens = 8;
    if (std::min({result.layers, result.heads, result.width, result.inner_width, result.vocabulary}) < 1 ||
        result.width % result.heads != 0 || result.first_position < 0 ||
        result.positions - result.first_position < fewest_tokens) {
      throw Error(file, "these sizes describe no working encoder");
    }
    return result;
  });
}

}  // namespace lexgrid
