#include "results/tables/csv.h"

#include <algorithm>
#include <map>

#include <fmt/ranges.h>

#include "core/text.h"
#include "results/tables/sheet.h"

namespace lexgrid {
namespace {

/// Cells by their column's heading. Columns come in the order in which they first get one.
class Rectangle {
 public:
  void start_row() { rows_.emplace_back(); }

  /// Returns the heading, made unlike those that the row has already.
  std::string add(std::string heading, std::string cell) {
    while (rows_.back().contains(heading)) heading += '_';
    if (std::ranges::find(headings_, heading) == headings_.end()) headings_.push_back(heading);
    rows_.back()[heading] = std::move(cell);
    return heading;
  }

  std::string text() && {
    std::vector<std::string> cells(headings_.size());
    std::ranges::transform(headings_, cells.begin(), csv_text);
    std::string lines = fmt::format("{}\n", fmt::join(cells, ","));
    for (auto& row : rows_) {
      std::ranges::transform(headings_, cells.begin(), [&](const std::string& heading) { return row[heading]; });
      lines += fmt::format("{}\n", fmt::join(cells, ","));
    }
    return lines;
  }

 private:
  std::vector<std::string> headings_;
  std::vector<std::map<std::string, std::string>> rows_;
};

void add_row(const Sheet& sheet, const SheetRow& row, bool has_spreads, bool has_tests, Rectangle& table) {
  table.start_row();
  if (!row.group.empty()) table.add("group", csv_text(row.group));
  std::vector<std::string> kinds;
  std::vector<std::string> notes;
  const auto note = [&](const Caveats& caveats, const std::string& place) {
    for (const Caveat& caveat : caveats) {
      kinds.push_back(place + caveat.kind);
      notes.push_back(place + caveat.note);
    }
  };
  note(row.caveats, "");
  for (std::size_t i = 0; i < row.entries.size(); ++i) {
    const SheetColumn& column = sheet.columns[i];
    const Entry& entry = row.entries[i];
    const std::string heading = table.add(column.group.empty() ? column.name : column.group + ": " + column.name,
                                          column.numeric ? entry.text : csv_text(entry.text));
    if (column.numeric && has_spreads) table.add(heading + " sd", entry.spread);
    if (column.numeric && has_tests) table.add(heading + " p", entry.p_value ? fmt::to_string(*entry.p_value) : "");
    note(entry.caveats, heading + ": ");
  }
  table.add("marks", csv_text(fmt::to_string(fmt::join(kinds, "; "))));
  table.add("notes", csv_text(fmt::to_string(fmt::join(notes, " "))));
  table.add("table", csv_text(sheet.title + (sheet.subtitle.empty() ? "" : "; " + sheet.subtitle)));
  table.add("table notes", csv_text(fmt::to_string(fmt::join(sheet.notes, " "))));
  table.add("signature", csv_text(sheet.signature));
}

}  // namespace

std::string csv_text(std::string_view text) {
  const std::string_view start = trim(text).substr(0, 1);
  std::string cell = start.find_first_of("=+-@") == std::string_view::npos ? "" : "'";
  for (const char sign : text) cell.append(sign == '"' ? 2 : 1, sign);
  return text.find_first_of("\",;\t\r\n") == std::string_view::npos ? cell : '"' + cell + '"';
}

std::string to_csv(std::span<const Sheet> sheets) {
  bool has_spreads = false;
  bool has_tests = false;
  for (const Sheet& sheet : sheets) {
    for (const SheetRow& row : sheet.rows) {
      for (const Entry& entry : row.entries) {
        has_spreads = has_spreads || !entry.spread.empty();
        has_tests = has_tests || entry.p_value;
      }
    }
  }
  Rectangle table;
  for (const Sheet& sheet : sheets) {
    for (const SheetRow& row : sheet.rows) add_row(sheet, row, has_spreads, has_tests, table);
  }
  return std::move(table).text();
}

}  // namespace lexgrid
