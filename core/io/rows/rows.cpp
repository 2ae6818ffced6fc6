#include "core/io/rows/rows.h"

#include <algorithm>

#include <boost/algorithm/string/erase.hpp>

#include "core/io/files.h"
#include "core/io/packed_file.h"
#include "core/io/rows/cell_kinds.h"
#include "core/io/rows/json_lines.h"
#include "core/language.h"
#include "core/text.h"

namespace lexgrid {
namespace {

/// Replaces line ends and tabs, since a sentence must fit in one cell of a submission.
std::string without_breaks(std::string_view cell) {
  if (cell.find_first_of("\t\n") == std::string_view::npos) return std::string(cell);
  std::string text(cell);
  std::ranges::replace_if(text, [](char sign) { return sign == '\t' || sign == '\n'; }, ' ');
  return text;
}

Row read_row(Line line, const Columns& columns, const Table& table, const RowFormat& format) {
  Row row{line.number, without_breaks(line.cell(columns.sentence)), without_breaks(line.cell(columns.target))};
  if (row.sentence.empty() || row.target.empty()) {
    throw Error(table.location(line), "the row has no {}; write the sentence, a tab, then the target word{}",
                row.sentence.empty() ? "sentence" : "target",
                line.number == 1 ? fmt::format(". A title like this needs a header below it, and other columns need {}",
                                               format.setting("columns", "..."))
                                 : "");
  }
  if (columns.offset) row.offset = line.cell(*columns.offset);
  if (columns.without_last) line.cells.pop_back();
  for (const std::size_t column : columns.words) {
    if (column < line.cells.size()) row.words.push_back(std::move(line.cells[column]));
    if (column >= line.cells.size() && columns.has_header) row.words.emplace_back();
  }
  while (!row.words.empty() && row.words.back().empty()) row.words.pop_back();
  return row;
}

bool has_mlsp_columns(const Table& table, const Columns& columns) {
  const Line& first = table.lines.front();
  return !columns.has_header && columns.sentence == 2 && columns.target == 3 && known_language(first.cell(1)) &&
         is_number(first.cell(4));
}

void check_limits(const std::filesystem::path& path) {
  require_within_limit(path, file_size(path), max_text_bytes);
  Location location{path.string(), 1};
  std::size_t rows = 0;
  std::size_t length = 0;
  std::size_t size = 0;
  for_each_block(path, [&](std::string_view block) {
    require_within_limit(path, size += block.size(), max_text_bytes);
    for (const char byte : block) {
      const bool ends_line = byte == '\n' || byte == '\r';
      if (ends_line && length > 1 && ++rows > max_rows)
        throw Error(location, "the file has more rows than the limit of {}", max_rows);
      location.line += byte == '\n' ? 1 : 0;
      length = ends_line ? 0 : length + 1;
      if (length > max_line_bytes) throw Error(location, "the line is longer than the limit of 1 MiB");
    }
  });
}

}  // namespace

RowFile rows_of_table(Table table, const RowFormat& format, Reporter& reporter) {
  if (table.lines.size() > max_rows) throw Error("{} has more rows than the limit of {}", table.file, max_rows);
  const Columns columns = take_columns(table, format, reporter);
  RowFile file{.name = table.file,
               .has_plain_cells = table.is_tab_separated && !columns.has_header,
               .is_ranked = columns.is_ranked,
               .is_mlsp = has_mlsp_columns(table, columns)};
  file.rows.reserve(table.lines.size());
  for (Line& line : table.lines) file.rows.push_back(read_row(std::move(line), columns, table, format));
  return file;
}

RowFile parse_rows(std::string_view text, const std::string& file, const RowFormat& format, Reporter& reporter) {
  if (is_json(text)) return parse_json_rows(text, file, format, reporter);
  return rows_of_table(split_table(text, file), format, reporter);
}

RowFile read_rows(const std::filesystem::path& path, const RowFormat& format, Reporter& reporter) {
  if (is_workbook(path)) return rows_of_table(read_workbook(path, format.columns.sheet), format, reporter);
  return parse_rows(read_row_text(path, format), path.string(), format, reporter);
}

std::string read_row_text(const std::filesystem::path& path, const RowFormat& format) {
  // A pipe can be read only once.
  if (std::error_code absent; is_regular_file(path, absent)) check_limits(path);
  return read_text(path, format.text_encoding());
}

std::string row_key(const std::string& sentence, const std::string& target) {
  return unwrap(sentence) + '\t' + target;
}

std::string without_marks(std::string_view sentence) {
  return std::string(trim(boost::erase_all_copy(std::string(sentence), target_mark)));
}

}  // namespace lexgrid
