#include "results/tables/latex_tabular.h"

#include <algorithm>

#include <fmt/ranges.h>

#include "core/text.h"
#include "results/tables/latex_numbers.h"
#include "results/tables/latex_text.h"

namespace lexgrid::latex {
namespace {

std::string table_line(const TextRow& cells, const std::string& remark = "") {
  return fmt::format("{} \\\\{}", fmt::join(cells, " & "), remark.empty() ? "\n" : ' ' + comment(remark));
}

std::string spanning(std::size_t columns, std::string_view alignment, const std::string& text) {
  return fmt::format("\\multicolumn{{{}}}{{{}}}{{{}}}", columns, alignment, text);
}

class Tabular {
 public:
  Tabular(const MarkedSheet& marked, Symbols& symbols)
      : marked_(marked),
        sheet_(marked.sheet),
        symbols_(symbols),
        labels_(static_cast<std::size_t>(std::ranges::find_if(sheet_.columns, &SheetColumn::numeric) -
                                         sheet_.columns.begin())) {}

  std::string head() {
    TextRow upper;
    TextRow lower;
    for (std::size_t i = 0; i < sheet_.columns.size(); ++i) {
      upper.push_back(escape(sheet_.columns[i].group) + marks(marked_.of_column_groups[i]));
      lower.push_back(escape(sheet_.columns[i].name) + marks(marked_.of_columns[i]));
    }
    if (has_one_metric())
      std::swap_ranges(upper.begin() + static_cast<std::ptrdiff_t>(labels_), upper.end(),
                       lower.begin() + static_cast<std::ptrdiff_t>(labels_));
    TextRow spans;
    std::string rules;
    for (std::size_t first = 0, end = 0; first < upper.size(); first = end) {
      for (++end; end < upper.size() && !upper[first].empty() && upper[end] == upper[first];) ++end;
      spans.push_back(end - first == 1 ? upper[first]
                                       : spanning(end - first, end == upper.size() ? "c@{}" : "c", upper[first]));
      if (!upper[first].empty())
        rules += fmt::format("\\cmidrule({}){{{}-{}}}", end == upper.size() ? "l" : "lr", first + 1, end);
    }
    return (rules.empty() ? "" : table_line(spans) + rules + '\n') + table_line(lower);
  }

  std::string body() {
    std::vector<TextRow> lines;
    lines.reserve(sheet_.rows.size());
    std::string text;
    std::vector<std::string> headings;
    for (std::size_t row = 0; row < sheet_.rows.size(); ++row) {
      headings.push_back(heading_above(row));
      lines.push_back(labels_of(row));
    }
    for (std::size_t place = labels_; place < sheet_.columns.size(); ++place) {
      const TextRow cells = sheet_.columns[place].numeric ? number_cells(sheet_, place, symbols_) : text_cells(place);
      for (std::size_t row = 0; row < lines.size(); ++row) lines[row].push_back(cells[row]);
    }
    for (std::size_t row = 0; row < lines.size(); ++row)
      text += headings[row] + table_line(lines[row], fmt::to_string(fmt::join(sheet_.rows[row].runs, " ")));
    return text;
  }

 private:
  std::string marks(const Caveats& caveats) { return raised(symbols_.of(caveats)); }

  /// A long text is broken into lines. It gets a \parbox, since a ragged column would need a package.
  std::string text_cell(const Entry& entry) {
    constexpr std::size_t longest_line = 48;
    std::string text = escape(entry.text) + marks(entry.caveats);
    if (to_code_points(entry.text).size() <= longest_line || entry.text.find(' ') == std::string::npos) return text;
    const auto texts = std::ranges::count(sheet_.columns, false, &SheetColumn::numeric);
    const double share =
        sheet_.columns.size() == 1 ? 0.95 : 0.8 / static_cast<double>(std::max<std::ptrdiff_t>(texts, 2));
    return fmt::format(R"(\parbox[t]{{{:.2f}\linewidth}}{{\raggedright {}\strut}})", share, text);
  }

  TextRow text_cells(std::size_t column) {
    TextRow cells;
    for (const SheetRow& row : sheet_.rows) cells.push_back(text_cell(entry_at(row, column)));
    return cells;
  }

  /// Whether several groups of columns have one column each, of the same name. That name then stands once, above them.
  bool has_one_metric() const {
    const auto numbers = std::span(sheet_.columns).subspan(labels_);
    return numbers.size() > 1 && std::ranges::all_of(numbers, [&](const SheetColumn& column) {
             return !column.group.empty() && column.name == numbers.front().name;
           });
  }

  bool starts_group(std::size_t row) const { return row == 0 || sheet_.rows[row - 1].group != sheet_.rows[row].group; }

  /// Whether the row has the first label of the one above, and a second label that tells it from that.
  bool continues_block(std::size_t row) const {
    if (labels_ < 2 || row >= sheet_.rows.size() || starts_group(row)) return false;
    const std::vector<Entry>& own = sheet_.rows[row].entries;
    return own[0].text == sheet_.rows[row - 1].entries[0].text && !own[0].text.empty() && !own[1].text.empty();
  }

  std::string heading_above(std::size_t row) {
    const std::string& group = sheet_.rows[row].group;
    if (!starts_group(row)) {
      const bool borders_block = !continues_block(row) && (continues_block(row - 1) || continues_block(row + 1));
      if (!borders_block) return {};
      return group.empty() ? "\\midrule\n" : "\\addlinespace\n";
    }
    if (group.empty()) return "\\midrule\n";
    const std::string heading = fmt::format("\\textit{{{}}}{}", escape(group), marks(marked_.of_row_groups[row]));
    return "\\midrule\n" + table_line({spanning(sheet_.columns.size(), "@{}l@{}", heading)});
  }

  /// The row's marks follow its last label, which takes the room of any empty ones after it.
  TextRow labels_of(std::size_t place) {
    const SheetRow& row = sheet_.rows[place];
    TextRow cells;
    for (std::size_t i = 0; i < labels_; ++i) cells.push_back(text_cell(entry_at(row, i)));
    if (cells.empty()) return cells;
    if (continues_block(place)) cells.front().clear();
    while (cells.size() > 1 && cells.back().empty()) cells.pop_back();
    cells.back() += marks(row.caveats);
    if (cells.size() < labels_)
      cells.back() = spanning(labels_ - cells.size() + 1, cells.size() == 1 ? "@{}l" : "l", cells.back());
    return cells;
  }

  const MarkedSheet& marked_;
  const Sheet& sheet_;
  Symbols& symbols_;
  /// The number of columns before the first of numbers.
  std::size_t labels_;
};

}  // namespace

std::string tabular(const MarkedSheet& marked, const std::string& heading, Symbols& symbols) {
  const std::vector<SheetColumn>& columns = marked.sheet.columns;
  std::string alignment;
  for (const SheetColumn& column : columns) alignment += column.numeric ? 'c' : 'l';
  const std::string title =
      heading.empty() ? "" : table_line({spanning(columns.size(), "@{}c@{}", heading)}) + "\\midrule\n";
  Tabular parts(marked, symbols);
  const std::string head = parts.head();
  return fmt::format("\\begin{{tabular}}{{@{{}}{}@{{}}}}\n\\toprule\n{}{}{}\\bottomrule\n\\end{{tabular}}", alignment,
                     title, head, parts.body());
}

}  // namespace lexgrid::latex
