#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace lexgrid {

inline constexpr std::size_t max_line_bytes = std::size_t{1} << 20U;

struct Line {
  /// From 1.
  std::size_t number = 0;
  /// Trimmed, with their quotes still on, and without empty cells at the end.
  std::vector<std::string_view> cells;
};

struct DelimitedText {
  char separator = '\t';
  /// Only those that hold something.
  std::vector<Line> lines;
};

/// Cells are split at tabs if there are any, and a quote is then only text. Else they are split at semicolons or
/// commas outside quotes. The result points into `text`; `file` is for messages.
DelimitedText split_cells(std::string_view text, const std::string& file);

/// Whether the cell begins and ends with a quote.
bool is_wrapped(std::string_view cell);

/// The text of a cell quoted as spreadsheets do, with each inner quote doubled. Empty for any other cell.
std::optional<std::string> unquote(std::string_view cell);

/// The cell without its quotes, if it has any: also where the inner ones are not doubled, as in one row of LexMTurk.
std::string unwrap(std::string_view cell);

}  // namespace lexgrid
