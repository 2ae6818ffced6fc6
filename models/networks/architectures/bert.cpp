#include "models/networks/architectures/architecture.h"

namespace lexgrid {

EncoderConfig bert_config(const ConfigFile& file) {
  if (const std::string type = file.text("position_embedding_type", "absolute"); type != "absolute")
    throw ConfigError("position embeddings of the type '" + type + "' are not supported; absolute ones are");
  EncoderConfig config;
  config.architecture = "BERT";
  config.layers = file.integer("num_hidden_layers");
  config.heads = file.integer("num_attention_heads");
  config.width = file.integer("hidden_size");
  config.inner_width = file.integer("intermediate_size");
  config.activation = file.activation("hidden_act");
  config.norm_epsilon = file.number("layer_norm_eps", 1e-12);
  config.positions = file.integer("max_position_embeddings", 512);
  config.token_types = file.integer("type_vocab_size", 2);

  config.prefix = "bert.";
  config.words = "embeddings.word_embeddings.weight";
  config.names = {.positions = "embeddings.position_embeddings",
                  .token_types = "embeddings.token_type_embeddings",
                  .embedding_norm = "embeddings.LayerNorm",
                  .layer = "encoder.layer.",
                  .self_attention = {"attention.self.query", "attention.self.key", "attention.self.value",
                                     "attention.output.dense", "attention.output.LayerNorm"},
                  .feed_forward = {"intermediate.dense", "output.dense", "output.LayerNorm"}};
  config.head = {.dense = "cls.predictions.transform.dense",
                 .activation = config.activation,
                 .norm = "cls.predictions.transform.LayerNorm",
                 .matrix = "cls.predictions.decoder.weight",
                 .bias = {"cls.predictions.decoder.bias", "cls.predictions.bias"}};
  return config;
}

Architecture bert_architecture() {
  return {ModelKind::masked, {"bert"}, bert_config};
}

}  // namespace lexgrid
