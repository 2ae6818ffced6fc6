#pragma once

#include <memory>

#include "models/networks/placement.h"

namespace lexgrid {

/// See Backend::load_encoder.
std::unique_ptr<MaskedNetwork> load_masked_network(const EncoderConfig& config, const Checkpoint& checkpoint,
                                                   const Placement& placement);

std::vector<float> read_word_embeddings(const EncoderConfig& config, const Checkpoint& checkpoint);

}  // namespace lexgrid
