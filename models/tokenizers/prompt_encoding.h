#pragma once

#include <cstddef>
#include <string>

#include "core/prompt.h"
#include "models/tokenizers/tokenizer.h"
#include "models/tokenizers/word_in_context.h"

namespace lexgrid {

struct EncodedPrompt {
  MaskedSequence sequence;
  /// With its special tokens spelt out. Where tokens were cut or changed, this is decoded from them.
  std::string text;
  /// Text that the method calls for was left out to fit.
  bool shortened = false;
  /// A whole word in the slot would be marked as the start of one.
  bool expects_word_start = false;
};

/// The text of these tokens, with the special ones spelt out.
std::string spell_out(const TextTokenizer& tokenizer, std::span<const TokenId> ids);

/// Too long a prompt loses its context from the start, and only then the text farthest from the mask.
EncodedPrompt encode_prompt(const Tokenizer& tokenizer, const Prompt& prompt, std::size_t max_tokens);

}  // namespace lexgrid
