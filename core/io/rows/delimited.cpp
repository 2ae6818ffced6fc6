#include <algorithm>

#include "core/io/rows/table.h"
#include "core/text.h"

namespace lexgrid {
namespace {

constexpr auto nowhere = std::string_view::npos;

/// Returns the length of the cell that `text` begins with, if it is quoted as spreadsheets do.
std::optional<std::size_t> quoted_length(std::string_view text, char separator) {
  const std::size_t open = text.find_first_not_of(' ');
  if (open == nowhere || text[open] != '"') return std::nullopt;
  text = text.substr(0, max_line_bytes);
  std::size_t close = text.find('"', open + 1);
  while (close != nowhere && text.substr(close, 2) == R"("")") close = text.find('"', close + 2);
  if (close == nowhere) return std::nullopt;
  const std::size_t end = std::min(text.find_first_not_of(' ', close + 1), text.size());
  if (end < text.size() && text[end] != separator && text[end] != '\n') return std::nullopt;
  // Between tabs, a quotation may well open in one row's sentence and close in a later one's.
  const std::string_view cell = text.substr(0, end);
  if (separator == '\t' && cell.find('\t') != nowhere && cell.find('\n') != nowhere) return std::nullopt;
  return end;
}

/// Where quotes inside a quoted cell are not doubled, it ends at the first separator after an even number of them.
std::size_t plain_length(std::string_view text, char separator) {
  const bool is_quoted = separator != '\t' && text.starts_with('"');
  bool inside = false;
  std::size_t end = 0;
  for (; end < text.size() && text[end] != '\n' && (inside || text[end] != separator); ++end)
    inside ^= is_quoted && text[end] == '"';
  return end;
}

/// Takes one row's cells off the start of `text`.
std::vector<std::string> take_cells(std::string_view& text, char separator) {
  std::vector<std::string> cells;
  for (bool goes_on = true; goes_on;) {
    const auto quoted = quoted_length(text, separator);
    const std::size_t length = quoted ? *quoted : plain_length(text, separator);
    const std::string_view cell = trim(text.substr(0, length));
    cells.push_back(separator == '\t' ? std::string(cell) : unwrap(cell));
    goes_on = length < text.size() && text[length] == separator;
    text.remove_prefix(std::min(length + 1, text.size()));
  }
  return cells;
}

std::vector<std::string> take_spaced_cells(std::string_view& text) {
  const std::string_view line = text.substr(0, text.find('\n'));
  text.remove_prefix(std::min(line.size() + 1, text.size()));
  std::vector<std::string> cells;
  for (const std::string_view cell : split(line, ' ')) {
    if (!cell.empty()) cells.push_back(unwrap(cell));
  }
  // A leading space before a single cell means that the first cell is blank. Before several cells it is only padding,
  // as `uniq -c` writes.
  if (line.starts_with(' ') && cells.size() == 1) cells.emplace(cells.begin());
  return cells;
}

/// Returns whether the separator occurs outside the line's quoted cells, whichever separator those follow.
bool splits(std::string_view line, char separator) {
  for (std::size_t place = plain_length(line, separator), start = 0; place < line.size();) {
    const std::size_t quote = line.find('"', start + 1);
    if (quote > place) return true;
    const char sign = line[quote - 1];
    const auto length = sign == ',' || sign == ';' ? quoted_length(line.substr(quote), sign) : std::nullopt;
    start = quote + length.value_or(0);
    if (start > place) place = line.find(separator, start);
  }
  return false;
}

char find_separator(std::string_view text, bool or_spaces) {
  constexpr std::size_t sample_bytes = 1 << 20;
  std::size_t with_tab = 0;
  std::size_t with_semicolon = 0;
  std::size_t with_comma = 0;
  std::size_t with_space = 0;
  for (const std::string_view line : split(text.substr(0, sample_bytes), '\n')) {
    if (line.find('\t') != nowhere) {
      ++with_tab;
      continue;
    }
    with_semicolon += splits(line, ';') ? 1 : 0;
    with_comma += splits(line, ',') ? 1 : 0;
    with_space += or_spaces && trim(line).find(' ') != nowhere && line.find(", ") == nowhere ? 1 : 0;
  }
  // Ties go to the rarer sign, since sentences hold commas of their own.
  if (with_tab >= std::max({with_semicolon, with_comma, with_space})) return '\t';
  if (with_semicolon >= std::max(with_comma, with_space)) return ';';
  return with_space >= with_comma ? ' ' : ',';
}

}  // namespace

Table split_table(std::string_view text, const std::string& file, bool or_spaces) {
  const char separator = find_separator(text, or_spaces);
  Table table{.file = file, .is_tab_separated = separator == '\t'};
  for (std::size_t number = 1; !text.empty();) {
    if (std::min(text.find('\n'), text.size()) > max_line_bytes)
      throw Error(Location{file, number}, "the line is longer than the limit of 1 MiB");
    // Concatenated files have byte-order marks in the middle.
    if (constexpr std::string_view mark = "\uFEFF"; text.starts_with(mark)) text.remove_prefix(mark.size());
    const std::string_view before = text;
    table.add(number, separator == ' ' ? take_spaced_cells(text) : take_cells(text, separator));
    number += static_cast<std::size_t>(std::ranges::count(before.substr(0, before.size() - text.size()), '\n'));
  }
  return table;
}

}  // namespace lexgrid
