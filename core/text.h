#pragma once

#include <charconv>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

// All text is valid UTF-8, which the readers guarantee.
namespace lexgrid {

std::u32string to_code_points(std::string_view text);
std::string to_utf8(std::u32string_view code_points);
/// Puts U+FFFD in the place of each broken sequence.
std::string repair_utf8(std::string_view bytes);

/// Unicode lowercasing, the same in every locale.
std::string lowercase(std::string_view text);
/// Lowercases by the language's own rules: in Turkish, "I" becomes "ı".
std::string lowercase_in(std::string_view text, std::string_view language);
/// Whether the language pairs "I" with "ı" and "İ" with "i".
bool has_dotless_i(std::string_view language);
/// One character at a time, as tokenizers do: a final sigma is not special.
std::string lowercase_each(std::string_view text);

/// Changes the first letter alone.
std::string capitalize(std::string_view text);
/// Unicode's canonical composition, NFC: an accent and its letter become one character.
std::string compose(std::string_view text);
/// Unicode's compatibility decomposition, NFKD.
std::string decompose(std::string_view text);

/// The same for spellings that differ only in case or in how their accents are encoded.
std::string caseless(std::string_view text, std::string_view language = {});
/// One character for one, so that positions stay as they were.
char32_t fold_case(char32_t character, std::string_view language);

/// `mask` joins ICU's U_GC_*_MASK constants.
bool in_categories(char32_t character, std::uint32_t mask);
/// Unicode's White_Space property, which includes the no-break space.
bool is_space(char32_t character);
/// Any kind of space, including those of no width.
bool is_gap(char32_t character);
bool is_letter(char32_t character);
/// Whether it belongs to a script that puts no spaces between words, as Japanese, Chinese and Thai do.
bool is_unspaced(char32_t character);
/// Whether any of the text's characters does.
bool has_unspaced_script(std::string_view text);
bool is_digit(char32_t character);
/// A combining mark or joiner: no letter itself, but part of the word that it stands in.
bool continues_word(char32_t character);

/// Letters alone, with any marks that belong to them.
bool is_word(std::string_view text);

std::string_view trim_end(std::string_view text);
std::string_view trim(std::string_view text);

/// Keeps empty parts. The views point into `text`.
std::vector<std::string_view> split(std::string_view text, char separator);

/// The trimmed parts that are not empty.
std::vector<std::string> split_list(std::string_view text, char separator);
/// The runs between white space.
std::vector<std::string_view> split_at_spaces(std::string_view text);

/// Words and numbers, with the hyphens and apostrophes inside them, and each other sign by itself.
std::vector<std::string_view> split_into_tokens(std::string_view text);

/// The start of a long text, for messages.
std::string abbreviate(std::string_view text, std::size_t characters = 60);

/// Replaces each control character, such as a tab or a line end, with a space.
std::string on_one_line(std::string_view text);

/// "1 run", "2 runs". The plural adds "s" unless it is given.
std::string counted(std::size_t count, std::string_view singular, std::string_view plural = {});

/// Empty unless the whole text is a number that `Number` can hold.
template <typename Number>
std::optional<Number> parse_number(std::string_view text) {
  Number value{};
  const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), value);
  if (error != std::errc{} || end != text.data() + text.size()) return std::nullopt;
  return value;
}

}  // namespace lexgrid
