#include "datasets/rows.h"

#include <algorithm>
#include <optional>
#include <span>
#include <unordered_map>

#include "core/error.h"
#include "core/text.h"
#include "datasets/delimited.h"

namespace lexgrid {
namespace {

struct Columns {
  std::size_t sentence = 0;
  std::size_t target = 1;
  std::optional<std::size_t> offset;
  std::size_t first_word = 2;
};

/// Also unwraps a cell whose inner quotes are not doubled, as LexMTurk has one.
std::string plain(std::string_view cell) {
  return unquote(cell).value_or(std::string(is_wrapped(cell) ? trim(cell.substr(1, cell.size() - 2)) : cell));
}

/// "Complex word" and "complex_word" both give "complexword".
std::string heading_of(std::string_view cell) {
  std::string heading = lowercase(cell);
  std::erase_if(heading, [](char letter) { return std::string_view(" _-\"#").find(letter) != std::string_view::npos; });
  return heading;
}

bool mentions(std::string_view heading, std::initializer_list<std::string_view> names) {
  return std::ranges::any_of(names, [&](auto name) { return heading.find(name) != std::string_view::npos; });
}

bool names_sentence(std::string_view heading) {
  return heading == "text" || heading == "context" || heading.ends_with("sentence") || heading == "sentences";
}

bool names_target(std::string_view heading) {
  static constexpr auto names = {"target", "targetword", "word", "complexword", "complex", "difficultword", "token"};
  return std::ranges::find(names, heading) != names.end();
}

bool names_words(std::string_view heading) {
  return heading.empty() || is_digit(static_cast<unsigned char>(heading.back())) ||
         mentions(heading, {"gold", "sub", "label", "annot", "candidate", "pred", "simpl", "synonym", "answer"});
}

/// The columns that this line names, if it is a header.
std::optional<Columns> read_header(const Line& line, const std::string& file) {
  std::vector<std::string> headings(line.cells.size());
  std::ranges::transform(line.cells, headings.begin(), heading_of);
  const auto column = [&](auto names) -> std::optional<std::size_t> {
    const auto found = std::ranges::find_if(headings, names);
    if (found == headings.end()) return std::nullopt;
    return found - headings.begin();
  };
  const auto sentence = column(names_sentence);
  const auto target = column(names_target);
  if (!sentence || !target || mentions(headings[*sentence], {headings[*target]})) return std::nullopt;

  const auto offset = column([](const std::string& heading) { return heading == "offset"; });
  const Columns columns{*sentence, *target, offset, std::max({*sentence, *target, offset.value_or(0)}) + 1};
  for (std::size_t i = 0; i < headings.size(); ++i) {
    const bool read_as_words = i >= columns.first_word;
    if (read_as_words && !names_words(headings[i])) {
      throw Error(Location{file, line.number},
                  "the columns after the target are read as substitutes, but one is headed '{}'; rename it to "
                  "'substitutes', or move it before the sentence",
                  line.cells[i]);
    }
  }
  return columns;
}

/// Removes the header, its repeats and the titles above it.
Columns take_header(std::vector<Line>& lines, const std::string& file) {
  const auto first = std::ranges::find_if(lines, [](const Line& line) { return line.cells.size() > 1; });
  const auto columns = first == lines.end() ? std::nullopt : read_header(*first, file);
  if (!columns) return {};
  const auto header = first->cells;
  lines.erase(lines.begin(), first);
  std::erase_if(lines, [&](const Line& line) { return line.cells == header; });
  return *columns;
}

/// Between tabs, quotes are a spreadsheet's only if it could have written them: it leaves no quote in a bare cell,
/// and it quotes all sentences, or those that hold a quote, or all those that hold a comma or a semicolon as well.
bool quoted_by_spreadsheet(std::span<const Line> lines, std::size_t sentence_column) {
  std::vector<std::string> quoted;
  std::string reasons = "\",;";
  bool all_quoted = true;
  for (const Line& line : lines) {
    const auto has_bare_quote = [](auto cell) { return cell.find('"') != std::string_view::npos && !is_wrapped(cell); };
    if (std::ranges::any_of(line.cells, has_bare_quote)) return false;
    const std::string_view sentence = sentence_column < line.cells.size() ? line.cells[sentence_column] : "";
    if (auto text = unquote(sentence)) quoted.push_back(std::move(*text));
    if (is_wrapped(sentence)) continue;
    all_quoted = false;
    std::erase_if(reasons, [&](char reason) { return sentence.find(reason) != std::string_view::npos; });
  }
  const auto has_reason = [&](const std::string& text) { return text.find_first_of(reasons) != std::string::npos; };
  return !quoted.empty() && (all_quoted || std::ranges::all_of(quoted, has_reason));
}

Row read_row(const Line& line, const Columns& columns, bool quoted, const std::string& file) {
  const auto cell = [&](std::size_t column) -> std::string {
    if (column >= line.cells.size()) return {};
    return quoted ? plain(line.cells[column]) : std::string(line.cells[column]);
  };
  Row row{line.number, cell(columns.sentence), cell(columns.target), columns.offset ? cell(*columns.offset) : "", {}};
  if (row.sentence.empty() || row.target.empty()) {
    throw Error(Location{file, line.number}, "the row has no {}; write the sentence, a tab, then the target word",
                row.sentence.empty() ? "sentence" : "target");
  }
  for (std::size_t column = columns.first_word; column < line.cells.size(); ++column) row.words.push_back(cell(column));
  return row;
}

/// Rows that each hold one cell such as "big, large" would otherwise be scored as one long word.
void refuse_packed_words(std::span<const Row> rows, const std::string& file) {
  if (std::ranges::any_of(rows, [](const Row& row) { return row.words.size() > 1; })) return;
  const auto packed = [](const Row& row) {
    return !row.words.empty() && row.words[0].size() > 1 && row.words[0].find_first_of(",;|") != std::string::npos;
  };
  if (2 * std::ranges::count_if(rows, packed) < std::ssize(rows)) return;
  const Row& row = *std::ranges::find_if(rows, packed);
  throw Error(Location{file, row.line}, "'{}' looks like several words in one cell; give each its own cell",
              abbreviate(row.words[0]));
}

}  // namespace

std::vector<Row> parse_rows(std::string_view text, const std::string& file, Reporter& reporter) {
  auto [separator, lines] = split_cells(text, file);
  const Columns columns = take_header(lines, file);
  if (lines.empty()) throw Error("{} is empty: it needs rows of a sentence, a tab and a target word", file);
  const bool quoted = separator != '\t' || quoted_by_spreadsheet(lines, columns.sentence);

  std::vector<Row> rows;
  std::unordered_map<std::string, std::size_t> places;
  for (const Line& line : lines) {
    Row row = read_row(line, columns, quoted, file);
    const auto [place, is_new] = places.emplace(row_key(row.sentence, row.target) + '\t' + row.offset, rows.size());
    if (is_new) {
      rows.push_back(std::move(row));
      continue;
    }
    Row& earlier = rows[place->second];
    reporter.warn(fmt::format("{}: repeats the sentence and target of line {}; the later row counts",
                              Location{file, row.line}, earlier.line));
    earlier = std::move(row);
  }
  refuse_packed_words(rows, file);
  return rows;
}

std::string row_key(const std::string& sentence, const std::string& target) {
  return plain(sentence) + '\t' + target;
}

}  // namespace lexgrid
