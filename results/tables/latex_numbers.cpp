#include "results/tables/latex_numbers.h"

#include <algorithm>

#include <fmt/format.h>

#include "results/tables/latex_text.h"

namespace lexgrid::latex {
namespace {

/// The parts of one cell, as LaTeX, with the counts by which it is aligned.
struct Number {
  std::string text;
  std::string spread;
  std::string marks;
  std::string details;
  bool has_sign = false;
  std::size_t digits = 0;
  std::size_t decimals = 0;
  std::size_t mark_count = 0;
};

std::string wrapped(std::string_view command, const std::string& text) {
  return text.empty() ? text : fmt::format("\\{}{{{}}}", command, text);
}

Number number_of(const Entry& entry, bool of_shares, Symbols& symbols) {
  std::vector<std::string> marks = symbols.of(entry.caveats);
  if (entry.significant) marks.insert(marks.begin(), "*");
  const auto small = [&](const std::string& text) {
    return text.empty() ? text : fmt::format("{{\\footnotesize\\,{}}}", figures(text.substr(1), of_shares));
  };
  const auto count_digits = [](std::string_view text) {
    return static_cast<std::size_t>(std::ranges::count_if(text, [](char sign) { return sign >= '0' && sign <= '9'; }));
  };
  const std::string text = figures(entry.text, of_shares);
  const std::size_t point = std::min(text.find('.'), text.size());
  return {text,
          small(spread_of(entry)),
          raised(marks),
          small(details_of(entry)),
          text.starts_with('$'),
          count_digits(text.substr(0, point)),
          count_digits(text.substr(point)),
          marks.size()};
}

Number widest_of(std::span<const Number> numbers) {
  Number widest;
  for (const Number& number : numbers) {
    for (const auto part : {&Number::spread, &Number::details}) {
      if ((number.*part).size() > (widest.*part).size()) widest.*part = number.*part;
    }
    if (number.mark_count > widest.mark_count) widest.marks = number.marks;
    for (const auto count : {&Number::digits, &Number::decimals, &Number::mark_count})
      widest.*count = std::max(widest.*count, number.*count);
    widest.has_sign = widest.has_sign || number.has_sign;
  }
  return widest;
}

/// The part takes the room of the widest.
std::string in_place_of(const std::string& widest, const std::string& own) {
  return own.size() == widest.size() ? own : wrapped("rlap", own) + wrapped("hphantom", widest);
}

std::string padded_cell(const Entry& entry, const Number& number, const Number& widest, bool is_last) {
  if (entry.text.empty()) return "--" + number.marks;
  std::string text = number.text;
  if (entry.best) text = wrapped("textbf", text);
  if (entry.second_best) text = wrapped("underline", text);
  const std::string sign = widest.has_sign && !number.has_sign ? "$+$" : "";
  const std::string point = widest.decimals > 0 && number.decimals == 0 ? "." : "";
  // A single mark at the end hangs into the gap before the next column.
  const bool hangs = !is_last && widest.details.empty() && widest.mark_count < 2;
  return wrapped("hphantom", sign + std::string(widest.digits - number.digits, '0')) + text +
         wrapped("hphantom", point + std::string(widest.decimals - number.decimals, '0')) +
         in_place_of(widest.spread, number.spread) + in_place_of(hangs ? "" : widest.marks, number.marks) +
         in_place_of(widest.details, number.details);
}

}  // namespace

TextRow number_cells(const Sheet& sheet, std::size_t column, Symbols& symbols) {
  std::vector<Number> numbers;
  numbers.reserve(sheet.rows.size());
  for (const SheetRow& row : sheet.rows)
    numbers.push_back(number_of(entry_at(row, column), sheet.columns[column].holds_shares, symbols));
  const Number widest = widest_of(numbers);
  TextRow cells;
  for (const SheetRow& row : sheet.rows)
    cells.push_back(
        padded_cell(entry_at(row, column), numbers[cells.size()], widest, column + 1 == sheet.columns.size()));
  return cells;
}

}  // namespace lexgrid::latex
