#include "datasets/word_cells.h"

#include <algorithm>
#include <array>
#include <map>
#include <set>

#include "core/error.h"
#include "core/text.h"

namespace lexgrid {
namespace {

/// Words such as "infinity" parse as numbers too, but hold no digit.
bool is_number(std::string_view cell) {
  return cell.find_first_of("0123456789") != std::string_view::npos && parse_number<double>(trim(cell));
}

bool is_word_with_number(std::string_view cell) {
  if (cell.ends_with(')')) return is_number(split(cell.substr(0, cell.size() - 1), '(').back());
  const auto parts = split(cell, cell.find(':') != std::string_view::npos ? ':' : ' ');
  return parts.size() > 1 && (is_number(parts.front()) || is_number(parts.back()));
}

bool is_list(std::string_view cell) {
  return (cell.size() > 1 && cell.find_first_of(",;|") != std::string_view::npos) || split(cell, ' ').size() > 2;
}

/// R and pandas fill the short rows of a rectangle with such marks, which would be its most voted words.
void refuse_padding(std::span<const Row> rows, const std::string& file) {
  constexpr std::array no_words{"NA", "<NA>", "#N/A", "NaN"};
  // A model or an annotator may give one of these, but hardly twice at the end.
  constexpr std::array words{"N/A", "nan", "NULL", "null", "None"};
  for (const Row& row : rows) {
    if (row.words.size() < 2) continue;
    const std::string& last = row.words.back();
    if (std::ranges::count(no_words, last) > 0 ||
        (std::ranges::count(words, last) > 0 && *(row.words.end() - 2) == last))
      throw Error(Location{file, row.line}, "'{}' seems to fill up the row; leave such cells empty", last);
  }
}

constexpr std::size_t fewest_rows_of_a_layout = 5;

/// Without a header, a column of notes shows only by saying the same of unrelated targets.
void warn_of_notes(std::span<const Row> rows, const std::string& file, Reporter& reporter) {
  constexpr std::size_t most_targets = 200;
  constexpr std::size_t last_column = std::string::npos;
  std::set<std::string_view> targets;
  std::map<std::pair<std::size_t, std::string_view>, std::vector<std::size_t>> lines;
  for (const Row& row : rows) {
    if (row.words.empty() || !targets.insert(row.target).second) continue;
    for (std::size_t column = 0; column < row.words.size(); ++column) {
      if (!row.words[column].empty()) lines[{column, row.words[column]}].push_back(row.line);
    }
    lines[{last_column, row.words.back()}].push_back(row.line);
    if (targets.size() == most_targets) break;
  }
  if (targets.size() < fewest_rows_of_a_layout) return;
  const auto note =
      std::ranges::find_if(lines, [&](const auto& cell) { return 2 * cell.second.size() > targets.size(); });
  if (note == lines.end()) return;
  reporter.warn(fmt::format(
      "{}: '{}' has the same place in most rows, and counts as a word; if its column holds notes, remove it",
      Location{file, note->second.front()}, abbreviate(note->first.second)));
}

}  // namespace

void require_plain_words(std::span<const Row> rows, const std::string& file, Reporter& reporter) {
  // A single odd cell is only a wrong word.
  const auto check = [&](bool (*is_odd)(std::string_view), std::string_view advice, bool as_only_cell = false) {
    const auto has_odd_cell = [&](const Row& row) {
      return (!as_only_cell || row.words.size() == 1) && std::ranges::any_of(row.words, is_odd);
    };
    if (2 * std::ranges::count_if(rows, has_odd_cell) <= std::ssize(rows)) return;
    const Row& row = *std::ranges::find_if(rows, has_odd_cell);
    const std::string message = fmt::format("{}: '{}' {}", Location{file, row.line},
                                            abbreviate(*std::ranges::find_if(row.words, is_odd)), advice);
    if (rows.size() >= fewest_rows_of_a_layout) throw Error("{}", message);
    reporter.warn(message);
  };
  check(is_number,
        "is a number, and most rows have one among their words. Remove scores and counts; head a column of "
        "character positions 'offset'; in an experiment, give a file like BenchLS 'format: benchls'");
  check(is_word_with_number, "joins a word to a number; write the word alone, and gold once for each vote");
  check(is_list, "looks like several words in one cell; give each its own cell", true);
  refuse_padding(rows, file);
  warn_of_notes(rows, file, reporter);
}

}  // namespace lexgrid
