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
  /// From 1.
  std::size_t number = 0;
  /// Trimmed, and without empty cells at the end.
  std::vector<std::string> cells;
  /// Its cells, counting those.
  std::size_t width = 0;

  /// Empty past the end.
  std::string_view cell(std::size_t column) const { return column < cells.size() ? cells[column] : std::string_view(); }
};

/// The cells of delimited text, of a workbook's sheet or of JSON objects.
struct Table {
  /// For messages.
  std::string file;
  /// Only those that hold something.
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

/// Its first visible sheet that holds anything, or the one of that name. Line numbers are those of its rows.
Table read_workbook(const std::filesystem::path& path, const std::string& sheet = {});

/// A workbook, or delimited text that may be packed.
Table read_table(const std::filesystem::path& path, const Encoding& encoding, bool or_spaces = false);

/// Unquotes the cells of tab-separated lines if a spreadsheet could have written all their quotes.
void remove_spreadsheet_quotes(Table& table, std::size_t sentence_column);

/// Whether the cell begins and ends with a quote.
bool is_wrapped(std::string_view cell);

/// The text of a cell quoted as spreadsheets do, with each inner quote doubled. Empty for any other cell.
std::optional<std::string> unquote(std::string_view cell);

/// The cell without its quotes, if it has any: also where the inner ones are not doubled, as in one row of LexMTurk.
std::string unwrap(std::string_view cell);

}  // namespace lexgrid
