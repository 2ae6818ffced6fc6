#include "models/networks/architectures/architecture.h"

namespace lexgrid {
namespace {

/// Pegasus is BART with sinusoidal positions, and with its norms before the blocks and after the last layer.
TransformerConfig pegasus_transformer(const ConfigFile& file, const std::string& side) {
  TransformerConfig config = bart_transformer(file, side);
  config.pre_norm = true;
  config.position_encoding = PositionEncoding::sinusoidal;
  config.positions -= config.first_position;
  config.first_position = 0;
  config.names.embedding_norm.clear();
  config.names.final_norm = side + ".layer_norm";
  return config;
}

TextConfig pegasus_config(const ConfigFile& file) {
  TextConfig config = bart_config(file);
  config.encoder = pegasus_transformer(file, "encoder");
  config.decoder = pegasus_transformer(file, "decoder");
  config.opening.reset();
  config.line_end = "<n>";
  return config;
}

}  // namespace

Architecture pegasus_architecture() {
  return {ModelKind::seq2seq, {"pegasus"}, pegasus_config};
}

}  // namespace lexgrid
