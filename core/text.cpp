#include "core/text.h"

#include <algorithm>
#include <array>

#include <fmt/format.h>
#include <unicode/locid.h>
#include <unicode/normalizer2.h>
#include <unicode/uchar.h>
#include <unicode/unistr.h>
#include <unicode/uscript.h>
#include <unicode/utf8.h>

namespace lexgrid {
namespace {

/// Decodes the character at `position` and moves past it. A damaged sequence gives U+FFFD.
char32_t next_character(std::string_view text, std::size_t& position) {
  UChar32 character = 0;
  const char* bytes = text.data();
  U8_NEXT_OR_FFFD(bytes, position, text.size(), character);  // NOLINT(bugprone-inc-dec-in-conditions): ICU's macro
  return static_cast<char32_t>(character);
}

std::uint32_t folding_for(std::string_view language) {
  return has_dotless_i(language) ? U_FOLD_CASE_EXCLUDE_SPECIAL_I : U_FOLD_CASE_DEFAULT;
}

}  // namespace

std::u32string to_code_points(std::string_view text) {
  std::u32string code_points;
  for (std::size_t position = 0; position < text.size();) code_points += next_character(text, position);
  return code_points;
}

std::string to_utf8(std::u32string_view code_points) {
  icu::UnicodeString text;
  for (const char32_t character : code_points) text.append(static_cast<UChar32>(character));
  std::string bytes;
  return text.toUTF8String(bytes);
}

std::string repair_utf8(std::string_view bytes) {
  return to_utf8(to_code_points(bytes));
}

std::string lowercase(std::string_view text) {
  std::string bytes;
  return icu::UnicodeString::fromUTF8(text).toLower(icu::Locale::getRoot()).toUTF8String(bytes);
}

bool has_dotless_i(std::string_view language) {
  return language == "tr" || language == "az";
}

std::string lowercase_in(std::string_view text, std::string_view language) {
  if (!has_dotless_i(language)) return lowercase(text);
  std::string bytes;
  return icu::UnicodeString::fromUTF8(text).toLower("tr").toUTF8String(bytes);
}

std::string lowercase_each(std::string_view text) {
  std::string lowered;
  for (const char32_t character : to_code_points(text)) lowered += lowercase(to_utf8({&character, 1}));
  return lowered;
}

std::string compose(std::string_view text) {
  UErrorCode status = U_ZERO_ERROR;
  std::string composed;
  return icu::Normalizer2::getNFCInstance(status)
      ->normalize(icu::UnicodeString::fromUTF8(text), status)
      .toUTF8String(composed);
}

std::string decompose(std::string_view text) {
  UErrorCode status = U_ZERO_ERROR;
  std::string decomposed;
  return icu::Normalizer2::getNFKDInstance(status)
      ->normalize(icu::UnicodeString::fromUTF8(text), status)
      .toUTF8String(decomposed);
}

std::string capitalize(std::string_view text) {
  std::u32string characters = to_code_points(text);
  if (!characters.empty()) characters[0] = static_cast<char32_t>(u_totitle(static_cast<UChar32>(characters[0])));
  return to_utf8(characters);
}

std::string caseless(std::string_view text, std::string_view language) {
  UErrorCode status = U_ZERO_ERROR;
  const icu::UnicodeString folded = icu::UnicodeString::fromUTF8(text).foldCase(folding_for(language));
  std::string bytes;
  return icu::Normalizer2::getNFCInstance(status)->normalize(folded, status).toUTF8String(bytes);
}

char32_t fold_case(char32_t character, std::string_view language) {
  return static_cast<char32_t>(u_foldCase(static_cast<UChar32>(character), folding_for(language)));
}

bool in_categories(char32_t character, std::uint32_t mask) {
  return (U_GET_GC_MASK(static_cast<UChar32>(character)) & mask) != 0;
}

bool is_space(char32_t character) {
  return u_isUWhiteSpace(static_cast<UChar32>(character)) != 0;
}

bool is_gap(char32_t character) {
  return is_space(character) || character == U'\u200B' || character == U'\uFEFF';
}

bool is_unspaced(char32_t character) {
  constexpr std::array scripts{USCRIPT_HAN, USCRIPT_HIRAGANA, USCRIPT_KATAKANA, USCRIPT_THAI,
                               USCRIPT_LAO, USCRIPT_KHMER,    USCRIPT_MYANMAR,  USCRIPT_TIBETAN};
  constexpr char32_t first_of_those = U'\u0E00';
  return character >= first_of_those && std::ranges::any_of(scripts, [&](UScriptCode script) {
           return uscript_hasScript(static_cast<UChar32>(character), script) != 0;
         });
}

bool has_unspaced_script(std::string_view text) {
  return std::ranges::any_of(to_code_points(text), is_unspaced);
}

bool is_letter(char32_t character) {
  return in_categories(character, U_GC_L_MASK);
}

bool is_digit(char32_t character) {
  return in_categories(character, U_GC_ND_MASK);
}

bool continues_word(char32_t character) {
  return in_categories(character, U_GC_M_MASK) || character == U'\u200C' || character == U'\u200D';
}

bool is_word(std::string_view text) {
  const std::u32string word = to_code_points(text);
  return !word.empty() && is_letter(word.front()) && std::ranges::all_of(word, [](char32_t character) {
    return is_letter(character) || continues_word(character);
  });
}

std::string_view trim_end(std::string_view text) {
  while (!text.empty()) {
    std::size_t last = text.size() - 1;
    while (last > 0 && U8_IS_TRAIL(text[last])) --last;
    if (std::size_t position = last; !is_space(next_character(text, position))) break;
    text = text.substr(0, last);
  }
  return text;
}

std::string_view trim(std::string_view text) {
  while (!text.empty()) {
    std::size_t position = 0;
    if (!is_space(next_character(text, position))) break;
    text.remove_prefix(position);
  }
  return trim_end(text);
}

std::vector<std::string_view> split(std::string_view text, char separator) {
  std::vector<std::string_view> parts;
  for (auto end = text.find(separator); end != std::string_view::npos; end = text.find(separator)) {
    parts.push_back(text.substr(0, end));
    text.remove_prefix(end + 1);
  }
  parts.push_back(text);
  return parts;
}

std::vector<std::string> split_list(std::string_view text, char separator) {
  std::vector<std::string> parts;
  for (const std::string_view part : split(text, separator)) {
    if (!trim(part).empty()) parts.emplace_back(trim(part));
  }
  return parts;
}

std::vector<std::string_view> split_at_spaces(std::string_view text) {
  std::vector<std::string_view> runs;
  std::size_t start = 0;
  for (std::size_t position = 0; position < text.size();) {
    const std::size_t here = position;
    if (!is_space(next_character(text, position))) continue;
    if (here > start) runs.push_back(text.substr(start, here - start));
    start = position;
  }
  if (start < text.size()) runs.push_back(text.substr(start));
  return runs;
}

std::vector<std::string_view> split_into_tokens(std::string_view text) {
  const auto in_word_at = [&](std::size_t position) {
    const char32_t character = position < text.size() ? next_character(text, position) : U' ';
    return is_letter(character) || is_digit(character) || continues_word(character);
  };
  std::vector<std::string_view> tokens;
  bool open = false;
  for (std::size_t position = 0; position < text.size();) {
    const std::size_t here = position;
    const char32_t character = next_character(text, position);
    const bool joins = character == U'-' || character == U'\'' || character == U'’';
    const bool in_word = in_word_at(here) || (open && joins && in_word_at(position));
    if (open && in_word) {
      tokens.back() = {tokens.back().begin(), text.begin() + position};
    } else if (!is_space(character)) {
      tokens.push_back(text.substr(here, position - here));
    }
    open = in_word;
  }
  return tokens;
}

std::string abbreviate(std::string_view text, std::size_t characters) {
  std::size_t end = 0;
  for (std::size_t count = 0; count < characters && end < text.size(); ++count) next_character(text, end);
  return std::string(text.substr(0, end)) + (end < text.size() ? "..." : "");
}

std::string on_one_line(std::string_view text) {
  std::string line(text);
  std::ranges::replace_if(line, [](unsigned char byte) { return byte < ' ' || byte == 0x7F; }, ' ');
  return line;
}

std::string counted(std::size_t count, std::string_view singular, std::string_view plural) {
  if (count == 1) return fmt::format("1 {}", singular);
  return plural.empty() ? fmt::format("{} {}s", count, singular) : fmt::format("{} {}", count, plural);
}

}  // namespace lexgrid
