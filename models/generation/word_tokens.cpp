#include "models/generation/word_tokens.h"

#include <algorithm>

#include "core/text.h"

namespace lexgrid {
namespace {

/// A part of a character is taken for a letter, which most characters of several bytes are.
bool may_be_letter(char32_t character) {
  return is_letter(character) || continues_word(character) || character == U'\uFFFD';
}

bool joins_letters(char32_t character) {
  return character == U'-' || character == U'\'' || character == U'’';
}

bool may_stand_in_word(std::u32string_view piece) {
  const auto doubled = [](char32_t one, char32_t next) { return joins_letters(one) && joins_letters(next); };
  return std::ranges::all_of(piece, [](char32_t one) { return may_be_letter(one) || joins_letters(one); }) &&
         std::ranges::adjacent_find(piece, doubled) == piece.end();
}

/// An apostrophe by itself more often closes a quotation than joins a word, and a hyphen the reverse.
bool begins_as_word(std::u32string_view piece) {
  if (piece == U"-") return true;
  if (piece.size() > 1 && joins_letters(piece.front())) piece.remove_prefix(1);
  return !piece.empty() && (may_be_letter(piece.front()) || is_digit(piece.front()));
}

}  // namespace

WordTokens::WordTokens(const TextTokenizer& tokenizer, std::int64_t vocabulary) {
  for (TokenId id = 0; id < vocabulary; ++id) {
    const bool is_special = tokenizer.special_tokens.contains(id);
    const Piece piece = is_special ? Piece() : tokenizer.segmenter->piece(id);
    const std::u32string text = to_code_points(repair_utf8(piece.bytes));
    // A space can be a piece by itself, before a word that has no piece with one.
    const bool is_start = piece.starts_word && may_stand_in_word(text) && (text.empty() || may_be_letter(text.front()));
    const bool is_part = !piece.starts_word && !text.empty() && may_stand_in_word(text);
    const bool ends_answer = is_special || (!text.empty() && !begins_as_word(text));
    starts.push_back(is_start ? 1 : 0);
    parts.push_back(is_part ? 1 : 0);
    starts_and_parts.push_back(is_start || is_part ? 1 : 0);
    word_ends.push_back(ends_answer || piece.starts_word ? 1 : 0);
    answer_ends.push_back(ends_answer ? 1 : 0);
  }
}

bool is_phrase(std::string_view bytes) {
  if (repair_utf8(bytes) != bytes) return false;
  return std::ranges::all_of(split(bytes, ' '), [](std::string_view word) {
    const std::u32string letters = to_code_points(word);
    return !letters.empty() && is_letter(letters.front()) && !joins_letters(letters.back()) &&
           letters.find(U'\uFFFD') == std::u32string::npos && may_stand_in_word(letters);
  });
}

}  // namespace lexgrid
