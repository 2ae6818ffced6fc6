#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace lexgrid {

inline constexpr std::size_t most_title_lines = 10;

/// A heading in the form in which headings are compared: "Complex word", "complex_word" and "# complex words" all give
/// "complexword". Accents are dropped too.
std::string heading_of(std::string_view cell);

// The functions below take such a heading. They know the usual ones in English and in MLSP's European languages.

/// Without the number at its end. Empty for what pandas writes in the place of an empty heading.
std::string stem_of(const std::string& heading);
std::optional<std::size_t> number_of(const std::string& heading);

// How surely a heading names each column. 0 is not at all.
int names_sentence(std::string_view heading);
int names_target(std::string_view heading);
int names_offset(std::string_view heading);

enum class WordKind { gold, predictions };

// These take a stem.

/// Whether it heads substitutes of either kind.
bool names_words(std::string_view stem);
/// Empty for a stem that suits both kinds, such as "substitute", and for any other.
std::optional<WordKind> kind_named(std::string_view stem);
/// Whether it heads the number of votes for another column's word.
bool names_votes(std::string_view stem);
/// Whether it heads what is said of a row and is no word: an id, a tag, a score or a comment.
bool names_metadata(std::string_view stem);

}  // namespace lexgrid
