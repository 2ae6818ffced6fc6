#pragma once

#include <string_view>

#include "core/instance.h"
#include "models/tokenizers/tokenizer.h"

namespace lexgrid {

/// A word or a phrase, with the text on either side.
struct WordInContext {
  std::string_view before;
  std::string_view word;
  std::string_view after;
};

/// Each word in the place of the instance's target. The result points into both.
std::vector<WordInContext> in_place_of_target(const Instance& instance, std::span<const std::string> words);

struct PlacedPieces {
  /// Of the whole text, without a frame.
  std::vector<TokenId> ids;
  /// The pieces that hold any of the word. There is one at least, unless the text has none.
  std::size_t first = 0;
  std::size_t end = 0;
};

PlacedPieces place_word(const Tokenizer& tokenizer, const WordInContext& text);

/// The first `most` pieces of a word that follows a space. The mask stands for a word of invisible characters alone.
std::vector<TokenId> pieces_of_word(const Tokenizer& tokenizer, std::string_view word, std::size_t most);

}  // namespace lexgrid
