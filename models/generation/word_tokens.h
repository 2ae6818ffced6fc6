#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "models/tokenizers/tokenizer.h"

namespace lexgrid {

/// The sets of a model's tokens by which words are written and ended. Each is a TokenSet.
struct WordTokens {
  WordTokens(const TextTokenizer& tokenizer, std::int64_t vocabulary);

  /// The pieces of words that have a space before them, those that have none, and both.
  std::vector<std::uint8_t> starts;
  std::vector<std::uint8_t> parts;
  std::vector<std::uint8_t> starts_and_parts;
  /// The tokens that show that the word before them is over: those of `answer_ends`, and all that begin with a space.
  std::vector<std::uint8_t> word_ends;
  /// The tokens that show that no further word follows: punctuation, line ends and special tokens.
  std::vector<std::uint8_t> answer_ends;
};

/// Whether the text is words between single spaces. A word is letters, with any hyphens and apostrophes inside it.
bool is_phrase(std::string_view bytes);

}  // namespace lexgrid
