#include "models/networks/architectures/architecture.h"

namespace lexgrid {
namespace {

EncoderConfig distilbert_config(const ConfigFile& file) {
  EncoderConfig config;
  config.architecture = "DistilBERT";
  config.layers = file.integer("n_layers");
  config.heads = file.integer("n_heads");
  config.width = file.integer("dim");
  config.inner_width = file.integer("hidden_dim");
  config.activation = file.activation("activation");
  config.norm_epsilon = 1e-12;
  config.positions = file.integer("max_position_embeddings", 512);

  config.prefix = "distilbert.";
  config.words = "embeddings.word_embeddings.weight";
  config.names = {
      .positions = "embeddings.position_embeddings",
      .embedding_norm = "embeddings.LayerNorm",
      .layer = "transformer.layer.",
      .self_attention = {"attention.q_lin", "attention.k_lin", "attention.v_lin", "attention.out_lin", "sa_layer_norm"},
      .feed_forward = {"ffn.lin1", "ffn.lin2", "output_layer_norm"}};
  config.head = {.dense = "vocab_transform",
                 .activation = config.activation,
                 .norm = "vocab_layer_norm",
                 .matrix = "vocab_projector.weight",
                 .bias = {"vocab_projector.bias"}};
  return config;
}

}  // namespace

Architecture distilbert_architecture() {
  return {ModelKind::masked, {"distilbert"}, distilbert_config};
}

}  // namespace lexgrid
