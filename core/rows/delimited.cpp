#include "core/rows/delimited.h"

#include <algorithm>

#include "core/error.h"
#include "core/text.h"

namespace lexgrid {
namespace {

std::vector<std::string_view> split_outside_quotes(std::string_view line, char separator) {
  std::vector<std::string_view> cells;
  std::size_t start = 0;
  bool quoted_cell = trim(line).starts_with('"');
  bool inside = false;
  for (std::size_t i = 0; i < line.size(); ++i) {
    if (line[i] == '"' && quoted_cell) inside = !inside;
    if (line[i] != separator || inside) continue;
    cells.push_back(line.substr(start, i - start));
    start = i + 1;
    quoted_cell = trim(line.substr(start)).starts_with('"');
  }
  cells.push_back(line.substr(start));
  return cells;
}

char find_separator(std::string_view text, const std::vector<std::string_view>& lines) {
  if (text.find('\t') != std::string_view::npos) return '\t';
  const auto lines_split_by = [&](char separator) {
    return std::ranges::count_if(lines, [&](auto line) { return split_outside_quotes(line, separator).size() > 1; });
  };
  // A tie goes to the semicolon, since sentences hold commas of their own.
  return lines_split_by(';') >= lines_split_by(',') ? ';' : ',';
}

}  // namespace

DelimitedText split_cells(std::string_view text, const std::string& file) {
  const auto lines = split(text, '\n');
  DelimitedText result{find_separator(text, lines), {}};
  for (std::size_t number = 1; number <= lines.size(); ++number) {
    std::string_view line = lines[number - 1];
    if (line.size() > max_line_bytes) throw Error(Location{file, number}, "the line is longer than the limit of 1 MiB");
    // Joining files leaves their byte-order marks inside.
    if (constexpr std::string_view mark = "\uFEFF"; line.starts_with(mark)) line.remove_prefix(mark.size());

    auto cells = result.separator == '\t' ? split(line, '\t') : split_outside_quotes(line, result.separator);
    std::ranges::transform(cells, cells.begin(), trim);
    while (!cells.empty() && (cells.back().empty() || cells.back() == R"("")")) cells.pop_back();
    if (!cells.empty()) result.lines.push_back({number, std::move(cells)});
  }
  return result;
}

bool is_wrapped(std::string_view cell) {
  return cell.size() >= 2 && cell.starts_with('"') && cell.ends_with('"');
}

std::optional<std::string> unquote(std::string_view cell) {
  if (!is_wrapped(cell)) return std::nullopt;
  const std::string_view inner = cell.substr(1, cell.size() - 2);
  std::string text;
  for (std::size_t i = 0; i < inner.size(); ++i) {
    if (inner[i] == '"') {
      ++i;
      if (i == inner.size() || inner[i] != '"') return std::nullopt;
    }
    text += inner[i];
  }
  return std::string(trim(text));
}

std::string unwrap(std::string_view cell) {
  return unquote(cell).value_or(std::string(is_wrapped(cell) ? trim(cell.substr(1, cell.size() - 2)) : cell));
}

}  // namespace lexgrid
