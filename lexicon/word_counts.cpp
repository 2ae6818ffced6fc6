#include "lexicon/word_counts.h"

#include <algorithm>
#include <cmath>
#include <span>

#include <fmt/ranges.h>

#include "core/io/rows/headings.h"
#include "core/io/rows/row_warnings.h"
#include "core/io/rows/table.h"
#include "core/text.h"

namespace lexgrid {
namespace {

enum class Scale { unknown, counts, zipf, logarithm };

struct CountColumns {
  std::size_t word = 0;
  std::size_t value = 1;
  Scale scale = Scale::unknown;
  /// The number of cells in a complete row.
  std::size_t width = 2;
};

constexpr auto column_advice = "{path: FILE, columns: [WORDS, COUNTS]}";

bool starts_with_digit(std::string_view cell) {
  return !cell.empty() && cell.front() >= '0' && cell.front() <= '9';
}

bool is_numeric(std::string_view cell) {
  return starts_with_digit(cell) && cell.find_first_not_of("0123456789.,eE+-") == std::string_view::npos;
}

/// The top rows hold the commonest words, so one whose count is missing or mangled must not pass for a title.
bool is_title(const Line& line) {
  if (line.cells.front().starts_with('#') && line.cells.front().size() != 1) return true;
  const std::string last = lowercase(line.cells.back());
  if (line.cells.size() == 1) return !is_word(last) || last != line.cells.front();
  if (line.cells.size() == 2 && (!is_letter(to_code_points(last).front()) || last == "n/a" || last == "na"))
    return false;
  return line.cells.front() == "#" ? line.cells.size() > 2 : std::ranges::none_of(line.cells, is_numeric);
}

/// Returns how well a heading suits the column of frequencies, and the scale that it implies. Exact counts are best.
std::pair<int, Scale> rank_heading(const std::string& heading) {
  const auto has = [&](std::string_view part) { return heading.find(part) != std::string::npos; };
  if (has("zipf")) return {3, Scale::zipf};
  if (has("rank") || has("cd") || has("doc") || has("video") || has("channel") || has("range"))
    return {0, Scale::unknown};
  if (has("lg10") || has("log10")) return {1, Scale::logarithm};
  if (has("log")) return {0, Scale::unknown};
  if (has("count") || has("occurrence") || has("anzahl")) return {4, Scale::counts};
  if (has("million") || has("percent") || heading.ends_with("wf")) return {2, Scale::counts};
  return {has("freq") || has("frec") || has("haufigkeit") ? 2 : 0, Scale::unknown};
}

/// Whether the first rows count up by one in this column.
bool holds_ranks(const Table& table, std::size_t column) {
  const auto rows = std::span(table.lines).first(std::min<std::size_t>(5, table.lines.size()));
  const auto first = parse_number<std::size_t>(rows.front().cell(column));
  return first && *first <= 1 && rows.size() > 1 &&
         std::ranges::all_of(rows, [&, next = *first](const Line& line) mutable {
           return parse_number<std::size_t>(line.cell(column)) == next++;
         });
}

CountColumns choose_columns(const Table& table, const std::optional<Line>& header) {
  const auto sample = std::span(table.lines).first(std::min<std::size_t>(101, table.lines.size()));
  std::vector<std::size_t> widths;
  for (const Line& line : sample) widths.push_back(line.cells.size());
  std::ranges::sort(widths);
  CountColumns columns{.width = std::max<std::size_t>(2, widths[(widths.size() - 1) / 2])};
  std::vector<std::size_t> texts;
  std::vector<std::size_t> numbers;
  for (std::size_t column = 0; column < columns.width; ++column) {
    const auto numeric = std::ranges::count_if(sample, [&](const Line& line) { return is_numeric(line.cell(column)); });
    if (columns.width == 2 || !holds_ranks(table, column))
      (2 * numeric >= std::ssize(sample) ? numbers : texts).push_back(column);
  }
  if (texts.empty() || numbers.empty()) return columns;
  const auto heading_at = [&](std::size_t column) { return header ? heading_of(header->cell(column)) : ""; };
  columns.word =
      *std::ranges::max_element(texts, {}, [&](std::size_t column) { return names_target(heading_at(column)); });
  // Among equally good columns, one after the word is preferred, since one before it is more often an id.
  const auto merit = [&](std::size_t column) {
    return std::pair(rank_heading(heading_at(column)).first, column > columns.word);
  };
  columns.value = *std::ranges::max_element(numbers, {}, merit);
  const auto [rank, scale] = rank_heading(heading_at(columns.value));
  if (header && rank == 0 && numbers.size() > 1)
    throw Error(table.location(*header), "no heading says which column holds the counts; name it as in {}",
                column_advice);
  columns.scale = scale;
  if (header) columns.width = std::max(columns.width, header->cells.size());
  return columns;
}

/// Tells from the whole column what commas and points in its numbers mean.
class NumberStyle {
 public:
  NumberStyle(const Table& table, std::size_t column) {
    for (const Line& line : table.lines) {
      const std::string_view cell = line.cell(column);
      has_whole_above_zipf_ |= parse_number<std::size_t>(cell) > 9U;
      for (Sign* sign : {&comma_, &point_}) {
        if (cell.find(sign->sign) == std::string_view::npos || !is_numeric(cell)) continue;
        const auto groups = split(cell, sign->sign);
        sign->groups_thousands |= groups.size() > 2;
        const bool could_group =
            groups[0].size() <= 3 && groups[0] != "0" && groups[1].substr(0, groups[1].find_first_of(",.")).size() == 3;
        sign->marks_decimals |= groups.size() == 2 && !could_group;
      }
    }
  }

  /// Returns nothing if the cell is not a number, or could be read as two different numbers.
  std::optional<double> parse(std::string_view cell) const {
    std::string text(cell);
    for (const Sign& sign : {comma_, point_}) {
      if (text.find(sign.sign) == std::string::npos) continue;
      if (sign.groups_thousands == sign.marks_decimals &&
          (sign.groups_thousands || sign.sign == ',' || has_whole_above_zipf_))
        return std::nullopt;
      if (sign.groups_thousands) std::erase(text, sign.sign);
    }
    std::ranges::replace(text, ',', '.');
    const auto number = parse_number<double>(text);
    return number && std::isfinite(*number) && *number >= 0 ? number : std::nullopt;
  }

 private:
  struct Sign {
    char sign;
    bool groups_thousands = false;
    bool marks_decimals = false;
  };

  Sign comma_{','};
  Sign point_{'.'};
  bool has_whole_above_zipf_ = false;
};

/// Zipf values lie between 1 and 8, while most of a list's percentages or shares lie far below 1.
bool are_zipf_values(const std::vector<WordCount>& words) {
  const auto count_of = [&](const auto& is_such) { return std::ranges::count_if(words, is_such, &WordCount::count); };
  return count_of([](double value) { return value > 9; }) == 0 &&
         count_of([](double value) { return value != std::floor(value); }) > 0 &&
         2 * count_of([](double value) { return value >= 1; }) > std::ssize(words);
}

}  // namespace

WordCounts read_word_counts(const std::filesystem::path& path, Reporter& reporter) {
  Table table = read_table(path, resource_encoding(), true);
  for (Line& line : table.lines) std::ranges::transform(line.cells, line.cells.begin(), unwrap);
  const auto first_row = std::ranges::find_if_not(table.lines, is_title);
  const bool has_header = first_row != table.lines.begin() && first_row != table.lines.end() &&
                          first_row[-1].cells.size() >= first_row->cells.size();
  const std::optional<Line> header = has_header ? std::optional(first_row[-1]) : std::nullopt;
  table.lines.erase(table.lines.begin(), first_row);
  if (table.lines.empty()) throw Error("{} holds no frequencies: each line needs a word, then its count", table.file);

  const CountColumns columns = choose_columns(table, header);
  const NumberStyle style(table, columns.value);
  WordCounts counts;
  RowWarnings blank_words(reporter);
  for (const Line& line : table.lines) {
    const std::string word(line.cell(columns.word));
    if (word.empty() || (line.cells.size() == 1 && is_numeric(word))) {
      blank_words.add(table.location(line), "the row has no word, so it is skipped");
      continue;
    }
    const auto value = line.cells.size() <= columns.width ? style.parse(line.cell(columns.value)) : std::nullopt;
    if (!value) {
      throw Error(table.location(line),
                  "expected a word and a plain count, as in 'house 1520', not '{}'; a sign that could mark decimals or "
                  "thousands is refused",
                  abbreviate(fmt::to_string(fmt::join(line.cells, " "))));
    }
    if (counts.words.size() > 1 && lowercase(word) == "total" && value == counts.total) continue;
    counts.words.push_back({word, *value});
    counts.total += *value;
  }
  const auto has_letter = [](const WordCount& entry) {
    return std::ranges::any_of(to_code_points(entry.word), is_letter);
  };
  if (counts.total <= 0 || std::ranges::none_of(counts.words, has_letter))
    throw Error("{} holds no frequencies: each line needs a word, then its count", table.file);

  const bool is_zipf =
      columns.scale == Scale::zipf || (columns.scale == Scale::unknown && are_zipf_values(counts.words));
  if (!is_zipf && columns.scale != Scale::logarithm) return counts;
  counts.total = 0;
  for (WordCount& entry : counts.words) counts.total += entry.count = std::pow(10, std::min(entry.count, 15.0));
  if (is_zipf) counts.total = 1e9;
  return counts;
}

}  // namespace lexgrid
