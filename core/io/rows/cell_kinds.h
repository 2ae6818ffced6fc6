#pragma once

#include <optional>
#include <string_view>

#include "core/io/rows/table.h"

namespace lexgrid {

// What cells are by their looks, for columns whose heading does not say.

/// Also with a decimal comma. A word such as "infinity" is none.
bool is_number(std::string_view cell);

/// Whether it is one of the remarks that people put beside a row, such as "checked" or "ask again".
bool is_note(std::string_view cell);

/// What all the filled cells of a column are, if they are plainly no words: "numbers", "ids", "parts of speech",
/// "languages" or "notes".
std::optional<std::string_view> non_word_kind(const std::vector<std::string>& cells);

/// The column's filled cells, without any quotes around them.
std::vector<std::string> filled_cells(const Table& table, std::size_t column);

}  // namespace lexgrid
