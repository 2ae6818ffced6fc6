#include "core/rows/rows.h"

#include <algorithm>
#include <span>
#include <utility>

#include <boost/algorithm/string/erase.hpp>

#include "core/error.h"
#include "core/files.h"
#include "core/rows/delimited.h"
#include "core/rows/header.h"
#include "core/rows/json_lines.h"
#include "core/text.h"
#include "core/text_file.h"

namespace lexgrid {
namespace {

Row read_row(const Line& line, const Columns& columns, bool quoted, const std::string& file) {
  const auto cell = [&](std::size_t column) -> std::string {
    if (column >= line.cells.size()) return {};
    return quoted ? unwrap(line.cells[column]) : std::string(line.cells[column]);
  };
  Row row{line.number, cell(columns.sentence), cell(columns.target), columns.offset ? cell(*columns.offset) : "", {}};
  if (row.sentence.empty() || row.target.empty()) {
    throw Error(Location{file, line.number}, "the row has no {}; write the sentence, a tab, then the target word{}",
                row.sentence.empty() ? "sentence" : "target",
                line.number == 1 ? ". A title needs a header below it, such as 'sentence', 'target', 'gold'" : "");
  }
  for (std::size_t column = columns.first_word; column < line.cells.size(); ++column) row.words.push_back(cell(column));
  return row;
}

void check_limits(const std::filesystem::path& path) {
  const File file(path, File::Mode::read);
  std::vector<char> buffer(max_line_bytes);
  Location location{path.string(), 1};
  std::size_t rows = 0;
  std::size_t length = 0;
  while (const std::size_t count = file.read_some(buffer)) {
    for (const char byte : std::span(buffer).first(count)) {
      const bool ends_line = byte == '\n' || byte == '\r';
      if (ends_line && length > 1 && ++rows > max_rows)
        throw Error(location, "the file has more rows than the limit of {}", max_rows);
      location.line += byte == '\n' ? 1 : 0;
      length = ends_line ? 0 : length + 1;
      if (length > max_line_bytes) throw Error(location, "the line is longer than the limit of 1 MiB");
    }
  }
}

}  // namespace

// Between tabs, quotes are a spreadsheet's only if it could have written them: it leaves no quote in a bare cell,
// and it quotes all sentences, or those that hold a quote, or all those that hold a comma or a semicolon as well.
bool quoted_by_spreadsheet(std::span<const Line> lines, std::size_t sentence_column) {
  std::vector<std::string> quoted;
  std::string reasons = "\",;";
  bool all_quoted = true;
  for (const Line& line : lines) {
    const auto has_bare_quote = [](auto cell) { return cell.find('"') != std::string_view::npos && !is_wrapped(cell); };
    if (std::ranges::any_of(line.cells, has_bare_quote)) return false;
    const std::string_view sentence = sentence_column < line.cells.size() ? line.cells[sentence_column] : "";
    if (auto text = unquote(sentence)) quoted.push_back(std::move(*text));
    if (is_wrapped(sentence)) continue;
    all_quoted = false;
    std::erase_if(reasons, [&](char reason) { return sentence.find(reason) != std::string_view::npos; });
  }
  const auto has_reason = [&](const std::string& text) { return text.find_first_of(reasons) != std::string::npos; };
  return !quoted.empty() && (all_quoted || std::ranges::all_of(quoted, has_reason));
}

std::string read_rows_text(const std::filesystem::path& path, const std::string& encoding) {
  // A pipe can be read only once.
  if (std::error_code absent; is_regular_file(path, absent)) {
    if (file_size(path) <= max_text_bytes) check_limits(path);
    return read_text(path, encoding);
  }
  std::string text = read_text(path, encoding);
  if (std::cmp_greater(std::ranges::count(text, '\n'), max_rows))
    throw Error("{} has more rows than the limit of {}", path.string(), max_rows);
  return text;
}

std::vector<Row> parse_rows(std::string_view text, const std::string& file, WordKind kind) {
  if (is_json(text)) return parse_json_rows(text, file, kind);
  auto [separator, lines] = split_cells(text, file);
  const Columns columns = take_header(lines, file, kind);
  if (lines.empty()) throw Error("{} is empty: it needs rows of a sentence, a tab and a target word", file);
  const bool quoted = separator != '\t' || quoted_by_spreadsheet(lines, columns.sentence);

  std::vector<Row> rows;
  rows.reserve(lines.size());
  for (const Line& line : lines) rows.push_back(read_row(line, columns, quoted, file));
  return rows;
}

std::string row_key(const std::string& sentence, const std::string& target) {
  return unwrap(sentence) + '\t' + target;
}

std::string without_marks(std::string_view sentence) {
  return std::string(trim(boost::erase_all_copy(std::string(sentence), target_mark)));
}

}  // namespace lexgrid
