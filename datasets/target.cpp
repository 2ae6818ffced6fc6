#include "datasets/target.h"

#include <algorithm>
#include <memory>

#include <unicode/brkiter.h>
#include <unicode/uchar.h>

#include "core/text.h"

namespace lexgrid {
namespace {

/// How well an occurrence is set off from the text around it, from the best on.
enum class Isolation { alone, in_compound, by_dictionary, none };

/// Has one character for each of the text's, so that positions stay as they were.
std::u32string comparable(std::string_view text, bool any_case, std::string_view language) {
  std::u32string characters = to_code_points(text);
  for (char32_t& sign : characters) sign = is_space(sign) ? U' ' : any_case ? fold_case(sign, language) : sign;
  return characters;
}

bool is_word_character(char32_t character) {
  return is_letter(character) || is_digit(character) || continues_word(character);
}

/// `next` and `beyond` are the two characters on one side of an occurrence, from the nearest on.
Isolation isolation_by(char32_t next, char32_t beyond) {
  if (is_word_character(next)) return Isolation::none;
  constexpr std::u32string_view joiners = U"-\u2010\u2011\u00AD'\u2019\u00B7_";
  const bool joins = joiners.find(next) != std::u32string_view::npos && is_word_character(beyond);
  return joins ? Isolation::in_compound : Isolation::alone;
}

/// In a script without spaces, only a dictionary tells where words end.
bool is_dictionary_word(std::u32string_view sentence, std::size_t start, std::size_t end) {
  UErrorCode status = U_ZERO_ERROR;
  const std::unique_ptr<icu::BreakIterator> breaks(
      icu::BreakIterator::createWordInstance(icu::Locale::getRoot(), status));
  if (U_FAILURE(status)) return false;
  const auto text = icu::UnicodeString::fromUTF8(to_utf8(sentence));
  breaks->setText(text);
  const auto is_boundary = [&](std::size_t place) {
    return breaks->isBoundary(text.moveIndex32(0, static_cast<std::int32_t>(place))) != 0;
  };
  return is_boundary(start) && is_boundary(end);
}

Isolation isolation_of(std::u32string_view sentence, std::size_t start, std::size_t end) {
  const auto at = [&](std::size_t place) { return place < sentence.size() ? sentence[place] : U' '; };
  const Isolation by_signs = std::max(isolation_by(at(start - 1), at(start - 2)), isolation_by(at(end), at(end + 1)));
  // The dictionary reads the whole sentence for each occurrence.
  constexpr std::size_t longest_sentence = 2000;
  const bool asks = by_signs == Isolation::none && is_unspaced(sentence[start]) && sentence.size() <= longest_sentence;
  return asks && is_dictionary_word(sentence, start, end) ? Isolation::by_dictionary : by_signs;
}

Span in_bytes(std::string_view sentence, std::size_t start, std::size_t length) {
  const std::u32string text = to_code_points(sentence);
  const std::size_t begin = to_utf8(text.substr(0, start)).size();
  return {begin, begin + to_utf8(text.substr(start, length)).size()};
}

}  // namespace

std::optional<Span> find_target(const Instance& instance) {
  std::optional<std::pair<Isolation, std::size_t>> best;
  for (const bool any_case : {false, true}) {
    const std::u32string text = comparable(instance.sentence, any_case, instance.language);
    const std::u32string word = comparable(instance.target, any_case, instance.language);
    for (auto at = text.find(word); at < text.size(); at = text.find(word, at + 1)) {
      const Isolation isolation = isolation_of(text, at, at + word.size());
      if (isolation == Isolation::alone) return in_bytes(instance.sentence, at, word.size());
      if (!best || isolation < best->first) best = {isolation, at};
    }
  }
  if (!best) return std::nullopt;
  return in_bytes(instance.sentence, best->second, to_code_points(instance.target).size());
}

std::optional<Span> target_at_character(const Instance& instance, std::size_t character) {
  const std::u32string text = comparable(instance.sentence, true, instance.language);
  const std::u32string word = comparable(instance.target, true, instance.language);
  if (character > text.size() || text.substr(character, word.size()) != word) return std::nullopt;
  return in_bytes(instance.sentence, character, word.size());
}

std::optional<Span> target_at_token(const Instance& instance, std::size_t token) {
  const std::string_view sentence = instance.sentence;
  const auto tokens = split(sentence, ' ');
  if (token >= tokens.size()) return std::nullopt;
  const auto before = sentence.substr(0, static_cast<std::size_t>(tokens[token].data() - sentence.data()));
  return target_at_character(instance, to_code_points(before).size());
}

bool is_inside_word(std::string_view sentence, Span span) {
  // A Latin letter beside a Japanese target belongs to another word.
  if (has_unspaced_script(sentence.substr(span.begin, span.end - span.begin))) return false;
  const auto is_cased = [](char32_t sign) { return in_categories(sign, U_GC_LC_MASK); };
  const std::u32string before = to_code_points(sentence.substr(0, span.begin));
  const std::u32string after = to_code_points(sentence.substr(span.end));
  return (!before.empty() && is_cased(before.back())) || (!after.empty() && is_cased(after.front()));
}

}  // namespace lexgrid
