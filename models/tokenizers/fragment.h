#pragma once

#include <string>
#include <string_view>

namespace lexgrid {

/// What SentencePiece writes for a space.
inline constexpr std::string_view space_mark = "▁";

/// Where a stretch of text begins. It decides whether a tokenizer puts a space before it.
enum class TextPosition {
  start,
  /// After an added token, or after a place where the text was split.
  later,
  /// Directly after text that was encoded apart. No space is put before it.
  attached,
};

/// A stretch of text on its way through a tokenizer. No token spans two of them.
struct Fragment {
  std::string text;
  TextPosition position = TextPosition::later;
};

}  // namespace lexgrid
