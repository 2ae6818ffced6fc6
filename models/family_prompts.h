#pragma once

#include "models/tokenizers/prompt_encoding.h"

namespace lexgrid {

/// The prompt as this family of models is shown it, which is as LexSubGen does for XLNet and for an injected target.
/// Throws where the tokenizer belongs to another model.
EncodedPrompt encode_for_family(const EncoderConfig& config, const Tokenizer& tokenizer, Prompt prompt);

}  // namespace lexgrid
