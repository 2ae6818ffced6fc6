#pragma once

#include <cstddef>
#include <filesystem>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "core/error.h"
#include "core/io/text_file.h"

namespace lexgrid {

inline constexpr std::size_t max_line_bytes = std::size_t{1} << 20U;
inline constexpr std::size_t max_rows = 1'000'000;

struct Line {
  /// The line's number in its file, counted from 1.
  std::size_t number = 0;
  /// The cells are trimmed, and empty cells at the end are dropped.
  std::vector<std::string> cells;
  /// The number of cells, including the empty ones at the end.
  std::size_t width = 0;

  /// Returns an empty cell for a column past the end.
  std::string_view cell(std::size_t column) const { return column < cells.size() ? cells[column] : std::string_view(); }
};

/// The cells of delimited text, of a workbook's sheet or of JSON objects.
struct Table {
  /// The file's name, for error messages.
  std::string file;
  /// Empty lines are left out.
  std::vector<Line> lines;
  /// Between tabs a quote may be text, so such cells keep theirs until `remove_spreadsheet_quotes`.
  bool is_tab_separated = false;

  /// Trims the cells, and skips a line without any.
  void add(std::size_t number, std::vector<std::string> cells);
  Location location(const Line& line) const { return {file, line.number}; }
};

/// Splits at tabs, semicolons or commas, whichever splits the most lines. A cell in quotes may hold the separator or
/// span lines. With `or_spaces`, text that neither tabs nor semicolons split may be split at runs of spaces.
Table split_table(std::string_view text, const std::string& file, bool or_spaces = false);

/// Whether the file is an xlsx or ods workbook. Throws for the older xls, which cannot be read.
bool is_workbook(const std::filesystem::path& path);

/// Reads the sheet of that name, or by default the first visible sheet that is not empty. Line numbers are the sheet's
/// row numbers.
Table read_workbook(const std::filesystem::path& path, const std::string& sheet = {});

/// Reads a workbook, or delimited text that may be packed.
Table read_table(const std::filesystem::path& path, const Encoding& encoding, bool or_spaces = false);

/// Unquotes the cells of tab-separated lines if a spreadsheet could have written all their quotes.
void remove_spreadsheet_quotes(Table& table, std::size_t sentence_column);

/// Whether the cell begins and ends with a quote.
bool is_wrapped(std::string_view cell);

/// Returns the text of a cell that is quoted as spreadsheets do, with each inner quote doubled. Returns nothing for any
/// other cell.
std::optional<std::string> unquote(std::string_view cell);

/// Returns the cell without its quotes, if it has any. It also works where the inner ones are not doubled, as in one
/// row of LexMTurk.
std::string unwrap(std::string_view cell);

}  // namespace lexgrid
