#include <algorithm>

#include "models/networks/architectures/architecture.h"
#include "models/networks/architectures/positions.h"

namespace lexgrid {
namespace {

void read_modernbert_positions(const ConfigFile& file, EncoderConfig& config) {
  config.position_encoding = PositionEncoding::rotary;
  config.positions = std::min(file.integer("max_position_embeddings", 8192), most_rotary_positions);
  const double theta = file.number_or("global_rope_theta", 160'000);
  const double local_theta = file.number_or("local_rope_theta", file.mentions("local_rope_theta") ? theta : 10'000);
  config.rotary = rotary_config(file, "rope_parameters.full_attention", theta, config);
  const std::int64_t period = file.integer("global_attn_every_n_layers", 3);
  if (period < 1) throw ConfigError("'global_attn_every_n_layers' must be at least 1");
  config.window = {
      .layers = sliding_layers(file, config.layers, [&](std::int64_t layer) { return layer % period != 0; }),
      .reach = file.integer("local_attention", 128) / 2,
      .rotary = rotary_config(file, "rope_parameters.sliding_attention", local_theta, config)};
}

/// ModernBERT, and mmBERT, which differs in its sizes and its tokenizer.
EncoderConfig modernbert_config(const ConfigFile& file) {
  EncoderConfig config;
  config.architecture = "ModernBERT";
  config.layers = file.integer("num_hidden_layers");
  config.heads = file.integer("num_attention_heads");
  config.width = file.integer("hidden_size");
  config.inner_width = file.integer("intermediate_size");
  config.activation = file.activation("hidden_activation");
  config.norm_epsilon = file.number("norm_eps", 1e-5);
  config.pre_norm = config.skips_first_norm = true;
  const bool attention_bias = file.flag("attention_bias", false);
  config.biases = {attention_bias, attention_bias, file.flag("mlp_bias", false), file.flag("norm_bias", false)};
  read_modernbert_positions(file, config);

  config.prefix = "model.";
  config.words = "embeddings.tok_embeddings.weight";
  config.names = {.embedding_norm = "embeddings.norm",
                  .layer = "layers.",
                  .self_attention = {"attn.Wqkv", "attn.Wqkv", "attn.Wqkv", "attn.Wo", "attn_norm"},
                  .feed_forward = {.expand = "mlp.Wi", .contract = "mlp.Wo", .norm = "mlp_norm", .gate = "mlp.Wi"},
                  .final_norm = "final_norm"};
  config.head = {.dense = "head.dense",
                 .dense_has_bias = file.flag("classifier_bias", false),
                 .activation = file.activation("classifier_activation"),
                 .norm = "head.norm",
                 .matrix = "decoder.weight"};
  if (file.flag("decoder_bias", true)) config.head.bias = {"decoder.bias"};

  // LexSubGen has no recipe for this family. RoBERTa's does not depend on the scale of the embeddings, and of the
  // temperatures from 0.025 to 0.1 this one gave ModernBERT-base the best MAP@3 on LexMTurk.
  config.prompts.injection = {.slot = InjectionHabits::Slot::mask, .by_cosine = true, .temperature = 0.05};
  // bert-score has no default either. For BERT it takes the layer at three quarters of the depth.
  config.bert_score_layer = (3 * config.layers + 3) / 4;
  return config;
}

}  // namespace

Architecture modernbert_architecture() {
  return {ModelKind::masked, {"modernbert"}, modernbert_config};
}

}  // namespace lexgrid
