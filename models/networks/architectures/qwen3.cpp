#include "models/networks/architectures/architecture.h"

namespace lexgrid {
namespace {

/// Qwen3 has Qwen2's windows and Llama's biases, and normalizes each head's queries and keys.
TextConfig qwen3_config(const ConfigFile& file) {
  TextConfig config = qwen2_config(file);
  TransformerConfig& decoder = config.decoder;
  decoder.biases.query_key_value = decoder.biases.attention_output = file.flag("attention_bias", false);
  decoder.names.self_attention.query_norm = "self_attn.q_norm";
  decoder.names.self_attention.key_norm = "self_attn.k_norm";
  return config;
}

}  // namespace

Architecture qwen3_architecture() {
  return {ModelKind::causal, {"qwen3"}, qwen3_config};
}

}  // namespace lexgrid
