#include "models/tokenizers/normalizers.h"

#include <algorithm>
#include <array>

#include <boost/algorithm/string/replace.hpp>
#include <unicode/normalizer2.h>
#include <unicode/uchar.h>

#include "core/cache/digest.h"
#include "core/text.h"
#include "models/json_file.h"
#include "models/tokenizers/regex.h"
#include "models/tokenizers/sentence_piece.h"
#include "models/tokenizers/steps.h"

namespace lexgrid {
namespace {

using nlohmann::json;

/// `form` is one of the functions that give ICU's normalizers.
std::string in_normal_form(const icu::Normalizer2* (*form)(UErrorCode&), const std::string& text) {
  UErrorCode status = U_ZERO_ERROR;
  std::string normalized;
  form(status)->normalize(icu::UnicodeString::fromUTF8(text), status).toUTF8String(normalized);
  return normalized;
}

std::string without_categories(std::string_view text, std::uint32_t mask) {
  std::u32string kept = to_code_points(text);
  std::erase_if(kept, [&](char32_t character) { return in_categories(character, mask); });
  return to_utf8(kept);
}

bool is_invisible(char32_t character) {
  if (character == U'\t' || character == U'\n' || character == U'\r') return false;
  return character == U'\uFFFD' || in_categories(character, U_GC_CC_MASK | U_GC_CF_MASK | U_GC_CO_MASK);
}

bool is_ideograph(char32_t character) {
  // The `tokenizers` library's ranges, which differ slightly from Unicode's blocks.
  constexpr std::array<std::array<char32_t, 2>, 7> ranges{{{0x3400, 0x4DBF},
                                                           {0x4E00, 0x9FFF},
                                                           {0xF900, 0xFAFF},
                                                           {0x20000, 0x2A6DF},
                                                           {0x2A700, 0x2B81F},
                                                           {0x2B920, 0x2CEAF},
                                                           {0x2F800, 0x2FA1F}}};
  return std::ranges::any_of(ranges, [&](auto range) { return range[0] <= character && character <= range[1]; });
}

Normalizer bert_normalizer(const json& step) {
  const bool cleans = step.at("clean_text");
  const bool isolates_ideographs = step.at("handle_chinese_chars");
  const bool lowercases = step.at("lowercase");
  const bool strips_accents = value_or(step, "strip_accents", lowercases);
  return [=](const Fragment& fragment) {
    std::u32string characters;
    for (const char32_t character : to_code_points(fragment.text)) {
      if (cleans && is_invisible(character)) continue;
      if (isolates_ideographs && is_ideograph(character)) {
        characters += {U' ', character, U' '};
      } else {
        characters += cleans && is_space(character) ? U' ' : character;
      }
    }
    std::string text = to_utf8(characters);
    if (strips_accents) text = without_categories(in_normal_form(icu::Normalizer2::getNFDInstance, text), U_GC_MN_MASK);
    return lowercases ? lowercase_each(text) : text;
  };
}

Normalizer replacing_normalizer(const json& step) {
  const std::string content = step.at("content");
  if (step.at("pattern").contains("String")) {
    return [content, from = step.at("pattern").at("String").get<std::string>()](const Fragment& fragment) {
      return boost::replace_all_copy(fragment.text, from, content);
    };
  }
  return [content, pattern = Regex(step.at("pattern").at("Regex").get<std::string>())](const Fragment& fragment) {
    return pattern.replace_all(fragment.text, content);
  };
}

Normalizer stripping_normalizer(const json& step) {
  return [left = step.value("strip_left", false), right = step.value("strip_right", false)](const Fragment& fragment) {
    std::u32string text = to_code_points(right ? trim_end(fragment.text) : fragment.text);
    if (left && fragment.position != TextPosition::attached)
      text.erase(text.begin(), std::ranges::find_if_not(text, is_space));
    return to_utf8(text);
  };
}

Normalizer normalizer_step(const json& step) {
  const std::string type = step.at("type");
  const std::map<std::string, const icu::Normalizer2* (*)(UErrorCode&)> normal_forms{
      {"NFC", icu::Normalizer2::getNFCInstance},
      {"NFD", icu::Normalizer2::getNFDInstance},
      {"NFKC", icu::Normalizer2::getNFKCInstance},
      {"NFKD", icu::Normalizer2::getNFKDInstance}};
  if (normal_forms.contains(type))
    return [form = normal_forms.at(type)](const Fragment& fragment) { return in_normal_form(form, fragment.text); };
  if (type == "BertNormalizer") return bert_normalizer(step);
  if (type == "Precompiled") return make_character_map(from_base64(step.at("precompiled_charsmap").get<std::string>()));
  if (type == "Replace") return replacing_normalizer(step);
  if (type == "Strip") return stripping_normalizer(step);
  if (type == "Lowercase") return [](const Fragment& fragment) { return lowercase_each(fragment.text); };
  if (type == "StripAccents")
    return [](const Fragment& fragment) { return without_categories(fragment.text, U_GC_M_MASK); };
  if (type == "Prepend") {
    return [prefix = step.at("prepend").get<std::string>()](const Fragment& fragment) {
      return fragment.text.empty() || fragment.position == TextPosition::attached ? fragment.text
                                                                                  : prefix + fragment.text;
    };
  }
  throw Error("the normalizer '{}' is not supported", type);
}

}  // namespace

Normalizer make_normalizer(const json& description) {
  std::vector<Normalizer> steps;
  for (const json& step : steps_of(description, "normalizers")) steps.push_back(normalizer_step(step));
  return [steps = std::move(steps)](Fragment fragment) {
    for (const Normalizer& step : steps) fragment.text = step(fragment);
    return std::move(fragment.text);
  };
}

}  // namespace lexgrid
