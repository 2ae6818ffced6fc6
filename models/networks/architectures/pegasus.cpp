#include "models/networks/architectures/architectures.h"

namespace lexgrid {

/// Pegasus is BART with sinusoidal positions, and with its norms before the blocks and after the last layer.
Seq2SeqConfig pegasus_architecture(const ConfigFile& file) {
  Seq2SeqConfig config = bart_architecture(file);
  for (TransformerConfig* side : {&config.encoder, &config.decoder}) {
    side->pre_norm = true;
    side->position_encoding = PositionEncoding::sinusoidal;
    side->positions -= side->first_position;
    side->first_position = 0;
    side->names.embedding_norm.clear();
  }
  config.encoder.names.final_norm = "encoder.layer_norm";
  config.decoder.names.final_norm = "decoder.layer_norm";
  config.opening.reset();
  config.line_end = "<n>";
  return config;
}

}  // namespace lexgrid
