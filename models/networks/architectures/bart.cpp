#include "models/networks/architectures/architecture.h"

namespace lexgrid {
namespace {

AttentionNames bart_attention(const std::string& name) {
  return {name + ".q_proj", name + ".k_proj", name + ".v_proj", name + ".out_proj", name + "_layer_norm"};
}

}  // namespace

TransformerConfig bart_transformer(const ConfigFile& file, const std::string& side) {
  constexpr std::int64_t unused_positions = 2;
  return {.layers = file.integer(side + "_layers"),
          .heads = file.integer(side + "_attention_heads"),
          .width = file.integer("d_model"),
          .inner_width = file.integer(side + "_ffn_dim"),
          .activation = file.activation("activation_function"),
          .norm_epsilon = 1e-5,
          .positions = file.integer("max_position_embeddings", 1024) + unused_positions,
          .first_position = unused_positions,
          .scaled_embeddings = file.flag("scale_embedding", false),
          .names = {.positions = side + ".embed_positions",
                    .embedding_norm = side + ".layernorm_embedding",
                    .layer = side + ".layers.",
                    .self_attention = bart_attention("self_attn"),
                    .cross_attention = side == "decoder" ? bart_attention("encoder_attn") : AttentionNames{},
                    .feed_forward = {"fc1", "fc2", "final_layer_norm"}}};
}

TextConfig bart_config(const ConfigFile& file) {
  if (!file.flag("tie_word_embeddings", true)) throw ConfigError("untied embeddings are not supported");
  return {.encoder = bart_transformer(file, "encoder"),
          .decoder = bart_transformer(file, "decoder"),
          .prefix = "model.",
          .words = {"shared.weight", "encoder.embed_tokens.weight", "decoder.embed_tokens.weight", "lm_head.weight"},
          .output_bias = "final_logits_bias",
          .opening = file.integer_or("bos_token_id", 0)};
}

Architecture bart_architecture() {
  return {ModelKind::seq2seq, {"bart"}, bart_config};
}

}  // namespace lexgrid
