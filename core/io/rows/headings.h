#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace lexgrid {

inline constexpr std::size_t most_title_lines = 10;

/// Normalises a heading for comparison: "Complex word", "complex_word" and "# complex words" all give
/// "complexword". Accents are dropped too.
std::string heading_of(std::string_view cell);

// The functions below take such a heading. They know the usual ones in English and in MLSP's European languages.

/// Returns the heading without its final number. The placeholder that pandas writes for an empty heading has an empty
/// stem.
std::string stem_of(const std::string& heading);
std::optional<std::size_t> number_of(const std::string& heading);

// These return the confidence that a heading names that column, which is 0 if it does not.
int names_sentence(std::string_view heading);
int names_target(std::string_view heading);
int names_offset(std::string_view heading);

enum class WordKind { gold, predictions };

// The functions below take the result of `stem_of`.

/// Whether it heads substitutes of either kind.
bool names_words(std::string_view stem);
/// Returns nothing for a stem that suits both kinds, such as "substitute", or that suits neither.
std::optional<WordKind> kind_named(std::string_view stem);
/// Whether it heads the number of votes for another column's word.
bool names_votes(std::string_view stem);
/// Whether it heads information about a row: an id, a tag, a score or a comment.
bool names_metadata(std::string_view stem);

}  // namespace lexgrid
