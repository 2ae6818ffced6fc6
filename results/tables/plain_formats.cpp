#include <algorithm>

#include <fmt/ranges.h>

#include "core/text.h"
#include "results/tables/sheet.h"
#include "results/text_table.h"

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
  return on_one_line(entry.text) + (entry.spread.empty() ? "" : " ± " + entry.spread);
}

std::string marks_of(const Entry& entry, Footnotes& footnotes) {
  std::string marks = entry.significant ? "*" : "";
  for (const Caveat& caveat : entry.caveats) marks += footnotes.mark(caveat.note);
  return marks;
}

std::string name_caveats(const Caveats& caveats, Footnotes& footnotes) {
  std::vector<std::string> named;
  for (const Caveat& caveat : caveats) named.push_back(caveat.kind + ' ' + footnotes.mark(caveat.note));
  return fmt::to_string(fmt::join(named, ", "));
}

bool starts_group(const Sheet& sheet, const SheetRow& row) {
  return !row.group.empty() && (&row == sheet.rows.data() || (&row - 1)->group != row.group);
}

std::string text_of(const Sheet& sheet) {
  TextRow groups;
  TextRow header;
  for (const SheetColumn& column : sheet.columns) {
    const bool goes_on = !header.empty() && (&column - 1)->group == column.group;
    groups.push_back(goes_on ? "" : on_one_line(column.group));
    header.push_back(on_one_line(column.name));
  }
  // A row's last cell may run past its column, so each ends with one more than there are columns.
  groups.emplace_back();
  header.emplace_back();
  std::vector<TextRow> lines{header};
  if (!sheet.columns.back().group.empty()) lines.insert(lines.begin(), groups);

  Footnotes footnotes;
  for (const SheetRow& row : sheet.rows) {
    if (starts_group(sheet, row)) lines.insert(lines.end(), {TextRow(), {on_one_line(row.group) + ':'}});
    TextRow& line = lines.emplace_back();
    for (std::size_t i = 0; i < row.entries.size(); ++i) {
      line.push_back(figure_of(row.entries[i], sheet.columns[i]) + marks_of(row.entries[i], footnotes));
    }
    line.push_back(name_caveats(row.caveats, footnotes));
  }
  std::string text = on_one_line(sheet.title) + '\n';
  if (!sheet.subtitle.empty()) text += on_one_line(sheet.subtitle) + '\n';
  text += '\n' + align_columns(lines) + '\n' + footnotes.text();
  for (const std::string& note : sheet.notes) text += on_one_line(note) + '\n';
  return text + sheet.signature + '\n';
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
      cells.push_back((entry.best ? "**" + figure + "**" : figure) + escape_markdown(marks_of(entry, footnotes)));
    }
    cells.push_back(escape_markdown(name_caveats(row.caveats, footnotes)));
    text += markdown_line(cells, width);
  }
  text += '\n';
  for (std::size_t i = 0; i < footnotes.notes().size(); ++i) {
    text += fmt::format("\\[{}\\] {}\\\n", i + 1, escape_markdown(footnotes.notes()[i]));
  }
  for (const std::string& note : sheet.notes) text += escape_markdown(note) + "\\\n";
  return fmt::format("{}`{}`\n", text, sheet.signature);
}

std::string join_sheets(std::span<const Sheet> sheets, std::string (*write)(const Sheet&)) {
  std::string text;
  for (const Sheet& sheet : sheets) text += (text.empty() ? "" : "\n") + write(sheet);
  return text;
}

}  // namespace

std::string to_text(std::span<const Sheet> sheets) {
  return join_sheets(sheets, text_of);
}

std::string to_markdown(std::span<const Sheet> sheets) {
  return join_sheets(sheets, markdown_of);
}

}  // namespace lexgrid
