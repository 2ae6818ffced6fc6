#include "core/io/rows/table.h"

#include <algorithm>

#include "core/text.h"

namespace lexgrid {
namespace {

// A spreadsheet leaves no quote in a bare cell. It quotes all sentences, or those that hold a quote, or all those that
// hold a comma or a semicolon as well.
bool is_quoted_by_spreadsheet(const Table& table, std::size_t sentence_column) {
  std::vector<std::string> quoted;
  std::string reasons = "\",;";
  bool all_quoted = true;
  const auto has_bare_quote = [](auto& cell) { return cell.find('"') != std::string::npos && !is_wrapped(cell); };
  for (const Line& line : table.lines) {
    if (std::ranges::any_of(line.cells, has_bare_quote)) return false;
    const std::string_view sentence = line.cell(sentence_column);
    if (auto text = unquote(sentence)) quoted.push_back(std::move(*text));
    if (is_wrapped(sentence)) continue;
    all_quoted = false;
    std::erase_if(reasons, [&](char reason) { return sentence.find(reason) != std::string_view::npos; });
  }
  reasons += "\t\n";
  const auto has_reason = [&](const std::string& text) { return text.find_first_of(reasons) != std::string::npos; };
  return !quoted.empty() && (all_quoted || std::ranges::all_of(quoted, has_reason));
}

}  // namespace

void Table::add(std::size_t number, std::vector<std::string> cells) {
  const std::size_t width = cells.size();
  for (std::string& cell : cells) {
    if (const std::string_view trimmed = trim(cell); trimmed.size() != cell.size()) cell = std::string(trimmed);
  }
  while (!cells.empty() && (cells.back().empty() || cells.back() == R"("")")) cells.pop_back();
  if (!cells.empty()) lines.push_back({number, std::move(cells), width});
}

Table read_table(const std::filesystem::path& path, const Encoding& encoding, bool or_spaces) {
  return is_workbook(path) ? read_workbook(path) : split_table(read_text(path, encoding), path.string(), or_spaces);
}

void remove_spreadsheet_quotes(Table& table, std::size_t sentence_column) {
  if (!table.is_tab_separated || !is_quoted_by_spreadsheet(table, sentence_column)) return;
  for (Line& line : table.lines) std::ranges::transform(line.cells, line.cells.begin(), unwrap);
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
