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

/// What may stand in a column of its own after each number.
struct Detail {
  std::string_view name;
  std::string (*of)(const Entry& entry);
};

constexpr std::array all_details{
    Detail{"sd", [](const Entry& entry) { return entry.spread; }},
    Detail{"p", [](const Entry& entry) { return entry.p_value ? fmt::to_string(*entry.p_value) : ""; }},
    Detail{"difference", [](const Entry& entry) { return entry.difference; }},
    Detail{"low", [](const Entry& entry) { return entry.low; }},
    Detail{"high", [](const Entry& entry) { return entry.high; }}};

bool any_has(std::span<const Sheet> sheets, const Detail& detail) {
  for (const Sheet& sheet : sheets) {
    for (const SheetRow& row : sheet.rows) {
      if (std::ranges::any_of(row.entries, [&](const Entry& entry) { return !detail.of(entry).empty(); })) return true;
    }
  }
  return false;
}

void add_row(const Sheet& sheet, const SheetRow& row, std::span<const Detail> details, Rectangle& table) {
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
    for (const Detail& detail : details) {
      if (column.numeric) table.add(fmt::format("{} {}", heading, detail.name), detail.of(entry));
    }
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
  std::vector<Detail> details;
  std::ranges::copy_if(all_details, std::back_inserter(details),
                       [&](const Detail& one) { return any_has(sheets, one); });
  Rectangle table;
  for (const Sheet& sheet : sheets) {
    for (const SheetRow& row : sheet.rows) add_row(sheet, row, details, table);
  }
  return std::move(table).text();
}

}  // namespace lexgrid
