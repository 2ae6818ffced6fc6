#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <vector>

#include "core/error.h"
#include "core/rows/delimited.h"

namespace lexgrid {

inline constexpr std::size_t most_title_lines = 10;

/// "Complex word", "complex_word" and "# complex words" all give "complexword".
std::string heading_of(std::string_view cell);

// How surely such a heading names each column. 0 is not at all.
int names_sentence(std::string_view heading);
int names_target(std::string_view heading);
int names_offset(std::string_view heading);
/// For a heading without its number.
bool names_words(std::string_view stem);

enum class WordKind { gold, predictions };

/// Throws for a heading that names the other kind: gold scored as predictions would score 1.
void require_kind(std::string_view stem, WordKind kind, const Location& location);

/// The defaults are those of a file without a header.
struct Columns {
  std::size_t sentence = 0;
  std::size_t target = 1;
  std::optional<std::size_t> offset;
  std::size_t first_word = 2;
};

/// Removes the header, its repeats and the titles above it. Throws where a heading leaves a column's meaning in doubt.
Columns take_header(std::vector<Line>& lines, const std::string& file, WordKind kind);

}  // namespace lexgrid
