#include "datasets/word_cells.h"

#include <algorithm>

#include "core/error.h"
#include "core/text.h"

namespace lexgrid {
namespace {

/// Words such as "infinity" parse as numbers too, but hold no digit.
bool is_number(std::string_view cell) {
  return cell.find_first_of("0123456789") != std::string_view::npos && parse_number<double>(trim(cell));
}

bool is_word_with_number(std::string_view cell) {
  const auto parts = split(cell, cell.find(':') != std::string_view::npos ? ':' : ' ');
  return parts.size() > 1 && (is_number(parts.front()) || is_number(parts.back()));
}

bool is_list(std::string_view cell) {
  return (cell.size() > 1 && cell.find_first_of(",;|") != std::string_view::npos) || split(cell, ' ').size() > 2;
}

/// A single odd cell is only a wrong word. It takes most of a column to show a layout.
template <typename Test>
void refuse_column(std::span<const Row> rows, std::size_t column, const Test& test, const std::string& file,
                   std::string_view advice) {
  const auto matches = [&](const Row& row) { return column < row.words.size() && test(row.words[column]); };
  if (2 * std::ranges::count_if(rows, matches) <= std::ssize(rows)) return;
  const Row& row = *std::ranges::find_if(rows, matches);
  throw Error(Location{file, row.line}, "'{}' {}", abbreviate(row.words[column]), advice);
}

}  // namespace

void require_plain_words(std::span<const Row> rows, const std::string& file) {
  for (const std::size_t column : {0, 1}) {
    refuse_column(rows, column, is_number, file,
                  "is in a column of numbers, where words are expected. Remove scores and counts; head a column of "
                  "character positions 'offset'; in an experiment, give a file like BenchLS 'format: benchls'");
  }
  refuse_column(rows, 0, is_word_with_number, file,
                "joins a word to a number; write the word alone, and gold once for each vote");
  if (std::ranges::all_of(rows, [](const Row& row) { return row.words.size() <= 1; })) {
    refuse_column(rows, 0, is_list, file, "looks like several words in one cell; give each its own cell");
  }
}

}  // namespace lexgrid
