#pragma once

#include <optional>
#include <string_view>

#include "core/io/rows/table.h"

namespace lexgrid {

// These functions guess what cells hold from their text, for columns whose heading does not say.

/// Accepts a decimal comma too, but not a word such as "infinity".
bool is_number(std::string_view cell);

/// Whether it is one of the remarks that people put beside a row, such as "checked" or "ask again".
bool is_note(std::string_view cell);

/// If the filled cells of a column are plainly not words, returns what they are: "numbers", "ids", "parts of speech",
/// "languages" or "notes".
std::optional<std::string_view> non_word_kind(const std::vector<std::string>& cells);

/// Returns the column's filled cells, without any quotes around them.
std::vector<std::string> filled_cells(const Table& table, std::size_t column);

}  // namespace lexgrid
