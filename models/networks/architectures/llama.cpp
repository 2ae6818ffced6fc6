#include <algorithm>

#include "models/networks/architectures/architecture.h"
#include "models/networks/architectures/positions.h"

namespace lexgrid {
namespace {

TransformerConfig llama_transformer(const ConfigFile& file) {
  const bool attention_bias = file.flag("attention_bias", false);
  TransformerConfig config{
      .layers = file.integer("num_hidden_layers"),
      .heads = file.integer("num_attention_heads"),
      .width = file.integer("hidden_size"),
      .inner_width = file.integer("intermediate_size"),
      .num_key_value_heads = file.integer_or("num_key_value_heads", 0),
      .head_dim = file.integer_or("head_dim", 0),
      .activation = file.activation("hidden_act", "silu"),
      .norm_epsilon = file.number("rms_norm_eps", 1e-6),
      .pre_norm = true,
      .rms_norm = true,
      .biases = {attention_bias, attention_bias, file.flag("mlp_bias", false), false},
      .position_encoding = PositionEncoding::rotary,
      .positions = std::min(file.integer("max_position_embeddings", 2048), most_rotary_positions),
      .names = {.layer = "layers.",
                .self_attention = {"self_attn.q_proj", "self_attn.k_proj", "self_attn.v_proj", "self_attn.o_proj",
                                   "input_layernorm"},
                .feed_forward = {"mlp.up_proj", "mlp.down_proj", "post_attention_layernorm", "mlp.gate_proj"},
                .final_norm = "norm"}};
  config.rotary = rotary_config(file, "rope_parameters", file.number_or("rope_theta", 10'000), config);
  return config;
}

}  // namespace

/// Llama, and the models that have taken its form under its name, such as SmolLM2.
TextConfig llama_config(const ConfigFile& file) {
  TextConfig config{.decoder = llama_transformer(file), .prefix = "model.", .words = {"embed_tokens.weight"}};
  const std::string output = "lm_head.weight";
  if (file.flag("tie_word_embeddings", false)) {
    config.words.push_back(output);  // A tied matrix is stored once, under either name.
  } else {
    config.output_matrix = output;
  }
  // A model without a first token was trained on texts that follow one another's last.
  for (const char* key : {"bos_token_id", "eos_token_id.0", "eos_token_id"}) {
    if (!config.opening && file.has(key)) config.opening = file.integer(key);
  }
  return config;
}

Architecture llama_architecture() {
  return {ModelKind::causal, {"llama"}, llama_config};
}

}  // namespace lexgrid
