#pragma once

#include "models/networks/architectures/model_config.h"
#include "models/tokenizers/prompt_encoding.h"

namespace lexgrid {

/// Encodes the prompt as the model's PromptHabits ask.
/// Throws where the tokenizer belongs to another model.
EncodedPrompt encode_for_model(const EncoderConfig& config, const Tokenizer& tokenizer, Prompt prompt);

}  // namespace lexgrid
