#include "core/language.h"

#include <algorithm>
#include <array>
#include <map>

#include <unicode/locid.h>
#include <unicode/uscript.h>

#include "core/error.h"
#include "core/text.h"

namespace lexgrid {
namespace {

using CodesByName = std::map<std::string, std::string, std::less<>>;

const CodesByName& languages_by_code() {
  static const CodesByName codes = [] {
    CodesByName found{{"fil", "fil"}};
    for (const char* const* code = icu::Locale::getISOLanguages(); *code != nullptr; ++code) {
      if (std::string_view(*code).size() != 2) continue;
      found.emplace(*code, *code);
      found.emplace(icu::Locale(*code).getISO3Language(), *code);
    }
    return found;
  }();
  return codes;
}

/// It is apart from the codes, since loading the names takes some milliseconds.
const CodesByName& languages_by_name() {
  static const CodesByName names = [] {
    CodesByName found;
    for (const auto& [spelling, code] : languages_by_code()) {
      const icu::Locale locale(code.c_str());
      for (const icu::Locale& display : {icu::Locale::getEnglish(), locale}) {
        icu::UnicodeString name;
        std::string bytes;
        found.emplace(caseless(locale.getDisplayLanguage(display, name).toUTF8String(bytes)), code);
      }
    }
    return found;
  }();
  return names;
}

}  // namespace

std::optional<std::string> known_language(std::string_view text) {
  std::string name = caseless(trim(text));
  if (name.ends_with('.')) name.pop_back();
  const std::size_t end = name.find_first_of("-_");
  const std::size_t region = end == std::string::npos ? 2 : name.size() - end - 1;
  const auto code = languages_by_code().find(std::string_view(name).substr(0, end));
  if (code != languages_by_code().end() && region >= 2 && region <= 4) return code->second;
  const auto named = languages_by_name().find(name);
  return named == languages_by_name().end() ? std::nullopt : std::optional(named->second);
}

std::string language_code(std::string_view text) {
  if (const auto code = known_language(text)) return *code;
  std::string code = lowercase(trim(text));
  if (code.size() == 3 && std::ranges::all_of(code, [](char letter) { return letter >= 'a' && letter <= 'z'; }))
    return code;
  throw Error("'{}' is no language; write its ISO 639 code, such as en, es, pt or ja", text);
}

std::string language_name(const std::string& code) {
  icu::UnicodeString name;
  std::string text;
  return icu::Locale(code.c_str()).getDisplayLanguage(icu::Locale::getEnglish(), name).toUTF8String(text);
}

bool is_written_without_spaces(std::string_view language) {
  constexpr std::array languages{"bo", "dz", "ja", "km", "lo", "my", "th", "yue", "zh"};
  return std::ranges::count(languages, language) > 0;
}

bool capitalizes_nouns(std::string_view language) {
  return language == "de";
}

std::string script_name(char32_t character) {
  UErrorCode status = U_ZERO_ERROR;
  return uscript_getName(uscript_getScript(static_cast<UChar32>(character), &status));
}

}  // namespace lexgrid
