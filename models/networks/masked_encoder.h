#pragma once

#include <memory>

#include "models/networks/placement.h"

namespace lexgrid {

/// BERT, RoBERTa, XLM-RoBERTa or DistilBERT, with its masked-language-model head.
std::unique_ptr<MaskedNetwork> load_masked_encoder(const EncoderConfig& config, const Checkpoint& checkpoint,
                                                   const Placement& placement);

std::vector<float> read_word_embeddings(const EncoderConfig& config, const Checkpoint& checkpoint);

}  // namespace lexgrid
