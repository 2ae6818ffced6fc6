#include <algorithm>

#include <fmt/ranges.h>

#include "core/text.h"
#include "results/tables/footnotes.h"
#include "results/tables/marks.h"

// Text and Markdown.
namespace lexgrid {
namespace {

std::string escape_markdown(std::string_view text) {
  std::string escaped;
  for (const char sign : on_one_line(text)) {
    if (std::string_view("\\`*_[]<>|&~$#").find(sign) != std::string_view::npos) escaped += '\\';
    escaped += sign;
  }
  return escaped;
}

std::string figure_of(const Entry& entry, const SheetColumn& column) {
  if (entry.text.empty()) return column.numeric ? "-" : "";
  return on_one_line(entry.text) + spread_of(entry);
}

std::string marks_of(const Entry& entry, Footnotes& footnotes) {
  std::string marks = entry.significant ? "*" : "";
  for (const Caveat& caveat : entry.caveats) marks += footnotes.mark(caveat.note);
  return marks + details_of(entry);
}

/// A caveat that holds for every row becomes the first of the notes.
Sheet with_shared_caveats_noted(Sheet sheet) {
  std::vector<std::string> notes;
  for (const Caveat& caveat : take_shared(sheet))
    notes.push_back(fmt::format("All rows, {}: {}", caveat.kind, caveat.note));
  sheet.notes.insert(sheet.notes.begin(), notes.begin(), notes.end());
  return sheet;
}

std::string name_caveats(const Caveats& caveats, Footnotes& footnotes) {
  std::vector<std::string> named;
  for (const Caveat& caveat : caveats) named.push_back(caveat.kind + ' ' + footnotes.mark(caveat.note));
  return fmt::to_string(fmt::join(named, ", "));
}

bool starts_group(const Sheet& sheet, const SheetRow& row) {
  return !row.group.empty() && (&row == sheet.rows.data() || (&row - 1)->group != row.group);
}

/// Aligns the cells to the left. The last cell of a line does not widen its column.
std::string align_columns(const std::vector<TextRow>& lines, std::string_view indent) {
  std::vector<std::size_t> widths;
  for (const TextRow& cells : lines) {
    widths.resize(std::max(widths.size(), cells.size()));
    for (std::size_t i = 0; i + 1 < cells.size(); ++i) widths[i] = std::max(widths[i], to_code_points(cells[i]).size());
  }
  std::string text;
  for (const TextRow& cells : lines) {
    std::string line(indent);
    for (std::size_t i = 0; i < cells.size(); ++i) line += fmt::format("{:<{}}  ", cells[i], widths[i]);
    text += fmt::format("{}\n", trim_end(line));
  }
  return text;
}

std::vector<TextRow> heading_lines(const Sheet& sheet) {
  TextRow groups;
  TextRow header;
  for (const SheetColumn& column : sheet.columns) {
    const bool goes_on = !header.empty() && (&column - 1)->group == column.group;
    groups.push_back(goes_on ? "" : on_one_line(column.group));
    header.push_back(on_one_line(column.name));
  }
  // The rows' caveats stand in one more column, which has no heading.
  groups.emplace_back();
  header.emplace_back();
  if (sheet.columns.back().group.empty()) return {header};
  return {groups, header};
}

void add_row_lines(const Sheet& sheet, Footnotes& footnotes, std::vector<TextRow>& lines) {
  for (const SheetRow& row : sheet.rows) {
    if (starts_group(sheet, row)) lines.insert(lines.end(), {TextRow(), {on_one_line(row.group) + ':'}});
    TextRow& line = lines.emplace_back();
    for (std::size_t i = 0; i < row.entries.size(); ++i) {
      line.push_back(figure_of(row.entries[i], sheet.columns[i]) + marks_of(row.entries[i], footnotes));
    }
    if (line.size() == sheet.columns.size() || !row.caveats.empty())
      line.push_back(name_caveats(row.caveats, footnotes));
  }
}

std::string text_of(const Sheet& sheet) {
  std::string text = on_one_line(sheet.title) + '\n';
  if (!sheet.subtitle.empty()) text += on_one_line(sheet.subtitle) + '\n';
  Footnotes footnotes;
  if (!sheet.rows.empty()) {
    std::vector<TextRow> lines = heading_lines(sheet);
    add_row_lines(sheet, footnotes, lines);
    text += '\n' + align_columns(lines, "");
  }
  std::string foot = footnotes.text();
  for (const std::string& note : sheet.notes) foot += on_one_line(note) + '\n';
  if (!sheet.signature.empty()) foot += sheet.signature + '\n';
  return foot.empty() ? text : text + '\n' + foot;
}

std::string markdown_line(TextRow cells, std::size_t width) {
  cells.resize(width);
  return fmt::format("| {} |\n", fmt::join(cells, " | "));
}

std::string markdown_head(const Sheet& sheet, std::size_t width) {
  TextRow header;
  TextRow rule;
  for (const SheetColumn& column : sheet.columns) {
    header.push_back(escape_markdown(column.group.empty() ? column.name : column.group + ": " + column.name));
    rule.emplace_back(column.numeric ? "--:" : "---");
  }
  header.emplace_back("notes");
  rule.emplace_back("---");
  return fmt::format("**{}**{}\n\n{}{}", escape_markdown(trim(sheet.title)),
                     sheet.subtitle.empty() ? "" : " (" + escape_markdown(sheet.subtitle) + ')',
                     markdown_line(header, width), markdown_line(rule, width));
}

std::string markdown_of(const Sheet& sheet) {
  const bool has_caveats = std::ranges::any_of(sheet.rows, [](const SheetRow& row) { return !row.caveats.empty(); });
  const std::size_t width = sheet.columns.size() + (has_caveats ? 1 : 0);
  std::string text = markdown_head(sheet, width);
  Footnotes footnotes;
  for (const SheetRow& row : sheet.rows) {
    if (starts_group(sheet, row)) text += markdown_line({fmt::format("*{}*", escape_markdown(row.group))}, width);
    TextRow cells;
    for (std::size_t i = 0; i < row.entries.size(); ++i) {
      const Entry& entry = row.entries[i];
      const std::string figure = escape_markdown(figure_of(entry, sheet.columns[i]));
      const std::string plain = entry.second_best ? "<ins>" + figure + "</ins>" : figure;
      cells.push_back((entry.best ? "**" + figure + "**" : plain) + escape_markdown(marks_of(entry, footnotes)));
    }
    cells.push_back(escape_markdown(name_caveats(row.caveats, footnotes)));
    text += markdown_line(cells, width);
  }
  std::vector<std::string> foot;
  for (const std::string& note : footnotes.notes())
    foot.push_back(escape_markdown(fmt::format("[{}] {}", foot.size() + 1, note)));
  for (const std::string& note : sheet.notes) foot.push_back(escape_markdown(note));
  if (!sheet.signature.empty()) foot.push_back('`' + sheet.signature + '`');
  return foot.empty() ? text : fmt::format("{}\n{}\n", text, fmt::join(foot, "\\\n"));
}

std::string join_sheets(std::span<const Sheet> sheets, std::string (*write)(const Sheet&)) {
  std::string text;
  for (const Sheet& sheet : sheets) text += (text.empty() ? "" : "\n") + write(with_shared_caveats_noted(sheet));
  return text;
}

}  // namespace

std::string format_listing(const std::vector<TextRow>& rows, std::string_view indent) {
  Sheet sheet;
  for (const TextRow& row : rows) {
    sheet.columns.resize(std::max(sheet.columns.size(), row.size()));
    sheet.rows.push_back(plain_row(row));
  }
  Footnotes none;
  std::vector<TextRow> lines;
  add_row_lines(sheet, none, lines);
  return align_columns(lines, indent);
}

std::string to_text(std::span<const Sheet> sheets) {
  return join_sheets(sheets, text_of);
}

std::string to_markdown(std::span<const Sheet> sheets) {
  return join_sheets(sheets, markdown_of);
}

}  // namespace lexgrid
