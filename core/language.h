#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace lexgrid {

/// The ISO 639 code that a code, a locale or a language's name stands for: "EN", "en-US", "eng" and "English" all give
/// "en". A name may be in English or in the language itself.
std::optional<std::string> known_language(std::string_view text);

/// Likewise for what a user has set, which may also be any code of three letters. Throws for anything else.
std::string language_code(std::string_view text);

/// The language's name in English, such as "Spanish". A code that has no name stays as it is.
std::string language_name(const std::string& code);

/// Whether the language puts no spaces between its words, as Japanese, Chinese and Thai do.
bool is_written_without_spaces(std::string_view language);

/// Whether the language gives every noun a capital, as German does.
bool capitalizes_nouns(std::string_view language);

/// The name of the character's script, such as "Sinhala".
std::string script_name(char32_t character);

}  // namespace lexgrid
