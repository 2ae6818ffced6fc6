#include <algorithm>
#include <map>

#include <fmt/ranges.h>

#include "core/text.h"
#include "results/tables/footnotes.h"
#include "results/tables/sheet.h"

namespace lexgrid {
namespace {

/// Right in the OT1 and T1 font encodings alike.
std::string escape(std::string_view text) {
  static const std::map<char, std::string_view> commands{
      {'&', "\\&"},
      {'%', "\\%"},
      {'$', "\\$"},
      {'#', "\\#"},
      {'_', "\\_"},
      {'{', "\\{"},
      {'}', "\\}"},
      {'\\', "\\textbackslash{}"},
      {'~', "\\textasciitilde{}"},
      {'^', "\\textasciicircum{}"},
      {'<', "\\textless{}"},
      {'>', "\\textgreater{}"},
      {'|', "\\textbar{}"},
      {'"', "\\texttt{\\char34}"},
      {'`', "\\`{}"},
      // These two would be read as arguments of the command before them.
      {'[', "{[}"},
      {'*', "{*}"}};
  std::string escaped;
  for (const char sign : on_one_line(text)) {
    const bool would_join = !escaped.empty() && escaped.back() == sign && (sign == '-' || sign == '\'' || sign == ',');
    if (would_join) escaped += "\\kern0pt{}";
    escaped += commands.contains(sign) ? commands.at(sign) : std::string_view(&sign, 1);
  }
  return escaped;
}

/// Letters, since a raised digit after a number reads as a power.
std::string letter_of(std::size_t place) {
  constexpr std::size_t letters = 26;
  return (place < letters ? "" : letter_of(place / letters - 1)) + static_cast<char>('a' + place % letters);
}

std::string raise(const Caveats& caveats, bool significant, Footnotes& footnotes) {
  std::vector<std::string> letters;
  for (const Caveat& caveat : caveats) letters.push_back(letter_of(footnotes.place_of(caveat.note)));
  if (letters.empty() && !significant) return {};
  return fmt::format("$^{{{}\\mathrm{{{}}}}}$", significant ? "*" : "", fmt::join(letters, ","));
}

std::string cell_of(const Entry& entry, const SheetColumn& column, Footnotes& footnotes) {
  std::string text = escape(entry.text);
  if (column.numeric && text.starts_with('-')) text = "$-$" + text.substr(1);
  if (column.numeric && text.empty()) text = "--";
  if (entry.best) text = fmt::format("\\textbf{{{}}}", text);
  if (!entry.spread.empty()) text += fmt::format(R"({{\scriptsize$\,\pm\,${}}})", entry.spread);
  const std::string marks = raise(entry.caveats, entry.significant, footnotes);
  // A mark hangs into the gap, so that the digits stay in line.
  return column.numeric && entry.caveats.size() < 2 && !marks.empty() ? fmt::format("{}\\rlap{{{}}}", text, marks)
                                                                      : text + marks;
}

std::string line_of(const TextRow& cells) {
  return fmt::format("{} \\\\\n", fmt::join(cells, " & "));
}

std::string head_of(const std::vector<SheetColumn>& columns) {
  TextRow groups;
  std::string rules;
  for (auto first = columns.begin(); first != columns.end();) {
    const auto end =
        std::find_if(first, columns.end(), [&](const SheetColumn& one) { return one.group != first->group; });
    groups.push_back(fmt::format("\\multicolumn{{{}}}{{c}}{{{}}}", end - first, escape(first->group)));
    if (!first->group.empty()) {
      rules += fmt::format("\\cmidrule(lr){{{}-{}}}", first - columns.begin() + 1, end - columns.begin());
    }
    first = end;
  }
  TextRow names;
  for (const SheetColumn& column : columns) names.push_back(escape(column.name));
  return (rules.empty() ? "" : line_of(groups) + rules + '\n') + line_of(names);
}

std::string body_of(const Sheet& sheet, Footnotes& footnotes) {
  const auto labels = std::ranges::find_if(sheet.columns, &SheetColumn::numeric) - sheet.columns.begin();
  std::string text;
  for (const SheetRow& row : sheet.rows) {
    if (&row == sheet.rows.data() || (&row - 1)->group != row.group) {
      text += "\\midrule\n";
      if (!row.group.empty()) {
        text += line_of(
            {fmt::format("\\multicolumn{{{}}}{{l}}{{\\textit{{{}}}}}", sheet.columns.size(), escape(row.group))});
      }
    }
    const std::string marks = raise(row.caveats, false, footnotes);
    TextRow cells;
    for (std::size_t i = 0; i < row.entries.size(); ++i)
      cells.push_back(cell_of(row.entries[i], sheet.columns[i], footnotes));
    auto marked = std::max<std::ptrdiff_t>(labels - 1, 0);
    while (marked > 0 && cells[marked].empty()) --marked;
    cells[marked] += marks;
    text += line_of(cells);
  }
  return text;
}

std::string latex_of(const Sheet& sheet) {
  std::string alignment;
  for (const SheetColumn& column : sheet.columns) alignment += column.numeric ? 'r' : 'l';
  Footnotes footnotes;
  const std::string body = body_of(sheet, footnotes);
  std::string notes = escape(sheet.title + (sheet.subtitle.empty() ? "" : "; " + sheet.subtitle)) + ".\n";
  for (std::size_t i = 0; i < footnotes.notes().size(); ++i) {
    notes += fmt::format("$^{{\\mathrm{{{}}}}}${}\n", letter_of(i), escape(footnotes.notes()[i]));
  }
  for (const std::string& note : sheet.notes) notes += escape(note) + '\n';
  return fmt::format(R"(% Needs \usepackage{{booktabs}}. With graphicx, it shrinks to fit the line.
\begingroup\centering\small
\providecommand{{\resizebox}}[3]{{#3}}
\resizebox{{\ifdim\width>\linewidth\linewidth\else\width\fi}}{{!}}{{%
\begin{{tabular}}{{{}}}
\toprule
{}{}\bottomrule
\end{{tabular}}}}
\par\smallskip\raggedright\scriptsize
{}\par\texttt{{{}}}\par
\endgroup
)",
                     alignment, head_of(sheet.columns), body, notes, escape(sheet.signature));
}

}  // namespace

std::string to_latex(std::span<const Sheet> sheets) {
  std::string text;
  for (const Sheet& sheet : sheets) text += (text.empty() ? "" : "\n\\medskip\n") + latex_of(sheet);
  return text;
}

}  // namespace lexgrid
