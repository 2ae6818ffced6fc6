#include "models/networks/architectures/architecture.h"

namespace lexgrid {
namespace {

/// It is BART with fairseq's sinusoidal positions, and with its norms before the blocks and after the last layer.
TransformerConfig m2m_100_transformer(const ConfigFile& file, const std::string& side) {
  TransformerConfig config = bart_transformer(file, side);
  config.activation = file.activation("activation_function", "relu");
  config.scaled_embeddings = file.flag("scale_embedding", true);
  config.pre_norm = true;
  config.position_encoding = PositionEncoding::fairseq_sinusoidal;
  config.first_position = std::int64_t{file.integer_or("pad_token_id", 1)} + 1;
  config.positions = config.first_position + file.integer("max_position_embeddings", 1024);
  config.names.embedding_norm.clear();
  config.names.final_norm = side + ".layer_norm";
  if (config.width % 2 != 0 || config.width < 4) throw ConfigError("M2M100 is supported with an even d_model above 2");
  return config;
}

/// M2M100, and NLLB's dense models. A text starts with the token of its language, which the tokenizer knows.
TextConfig m2m_100_config(const ConfigFile& file) {
  TextConfig config = bart_config(file);
  config.encoder = m2m_100_transformer(file, "encoder");
  config.decoder = m2m_100_transformer(file, "decoder");
  config.opening.reset();
  return config;
}

}  // namespace

Architecture m2m_100_architecture() {
  return {ModelKind::seq2seq, {"m2m_100"}, m2m_100_config};
}

}  // namespace lexgrid
