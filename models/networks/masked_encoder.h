#pragma once

#include <memory>

#include <c10/core/Device.h>

#include "models/networks/backend.h"

namespace lexgrid {

/// BERT, RoBERTa, XLM-RoBERTa or DistilBERT, with its masked-language-model head.
std::unique_ptr<MaskedNetwork> load_masked_encoder(const EncoderConfig& config, const Checkpoint& checkpoint,
                                                   c10::Device device);

std::vector<float> read_word_embeddings(const EncoderConfig& config, const Checkpoint& checkpoint);

}  // namespace lexgrid
