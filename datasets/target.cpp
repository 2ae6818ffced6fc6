#include "datasets/target.h"

#include <algorithm>

#include <unicode/uchar.h>

#include "core/text.h"

namespace lexgrid {
namespace {

std::u32string folded(std::u32string text) {
  std::ranges::transform(text, text.begin(), fold_case);
  return text;
}

bool is_word_character(char32_t character) {
  return is_letter(character) || is_digit(character) || continues_word(character);
}

std::size_t find_whole_word(std::u32string_view sentence, std::u32string_view target) {
  for (auto at = sentence.find(target); at != std::u32string_view::npos; at = sentence.find(target, at + 1)) {
    const std::size_t end = at + target.size();
    const bool starts_word = at == 0 || !is_word_character(sentence[at - 1]);
    if (starts_word && (end == sentence.size() || !is_word_character(sentence[end]))) return at;
  }
  return std::u32string_view::npos;
}

Span in_bytes(std::u32string_view sentence, std::size_t start, std::size_t length) {
  const std::size_t begin = to_utf8(sentence.substr(0, start)).size();
  return {begin, begin + to_utf8(sentence.substr(start, length)).size()};
}

}  // namespace

std::optional<Span> find_target(std::string_view sentence, std::string_view target) {
  const std::u32string text = to_code_points(sentence);
  const std::u32string word = to_code_points(target);
  std::size_t start = find_whole_word(text, word);
  if (start == std::u32string::npos) start = find_whole_word(folded(text), folded(word));
  if (start == std::u32string::npos) start = text.find(word);
  if (start == std::u32string::npos) start = folded(text).find(folded(word));
  if (start == std::u32string::npos) return std::nullopt;
  return in_bytes(text, start, word.size());
}

bool is_inside_word(std::string_view sentence, Span span) {
  const auto is_cased = [](char32_t sign) { return in_categories(sign, U_GC_LC_MASK); };
  const std::u32string before = to_code_points(sentence.substr(0, span.begin));
  const std::u32string after = to_code_points(sentence.substr(span.end));
  return (!before.empty() && is_cased(before.back())) || (!after.empty() && is_cased(after.front()));
}

std::optional<Span> target_at_character(std::string_view sentence, std::string_view target, std::size_t character) {
  const std::u32string text = to_code_points(sentence);
  const std::u32string word = to_code_points(target);
  if (character > text.size() || folded(text.substr(character, word.size())) != folded(word)) return std::nullopt;
  return in_bytes(text, character, word.size());
}

std::optional<Span> target_at_token(std::string_view sentence, std::string_view target, std::size_t token) {
  const auto tokens = split(sentence, ' ');
  if (token >= tokens.size()) return std::nullopt;
  const auto before = sentence.substr(0, static_cast<std::size_t>(tokens[token].data() - sentence.data()));
  return target_at_character(sentence, target, to_code_points(before).size());
}

}  // namespace lexgrid
