#include "core/io/rows/columns.h"

#include <algorithm>
#include <array>
#include <numeric>
#include <ranges>

#include "core/io/rows/cell_kinds.h"
#include "core/language.h"
#include "core/suggest.h"
#include "core/text.h"

namespace lexgrid {
namespace {

std::size_t width_of(const Table& table) {
  std::size_t width = 0;
  for (const Line& line : table.lines) width = std::max(width, line.cells.size());
  return width;
}

bool holds_target(const Line& line, std::size_t sentence_column, std::size_t target_column) {
  const std::string sentence = unwrap(line.cell(sentence_column));
  const std::string target = unwrap(line.cell(target_column));
  const bool is_sentence = sentence.find(' ') != std::string::npos || has_unspaced_script(sentence);
  return is_sentence && !target.empty() && sentence.size() > target.size() && !is_number(target) &&
         caseless(sentence).find(caseless(target)) != std::string::npos;
}

/// Returns whether a certain heading of the target is followed only by headings of words, which no row of data would
/// be.
bool is_unmistakable_header(const std::vector<std::string>& headings) {
  const auto target = std::ranges::find(headings, 2, names_target);
  return target != headings.begin() && headings.end() - target > 1 &&
         std::all_of(target + 1, headings.end(), [](const auto& own) { return names_words(stem_of(own)); });
}

/// Returns the columns that the user has chosen by heading, and not by number.
std::vector<std::string> chosen_headings(const ColumnChoice& choice) {
  std::vector<std::string> names{choice.sentence, choice.target, choice.offset};
  names.insert(names.end(), choice.words.begin(), choice.words.end());
  names.insert(names.end(), choice.ignore.begin(), choice.ignore.end());
  std::erase_if(
      names, [](auto& name) { return name == "last" || name.find_first_not_of("0123456789-") == std::string::npos; });
  std::ranges::transform(names, names.begin(), heading_of);
  return names;
}

std::optional<Line> take_header(Table& table, const ColumnChoice& choice) {
  const std::vector<std::string> chosen = chosen_headings(choice);
  std::vector<Line>& lines = table.lines;
  for (std::size_t i = 0; i < lines.size() && i <= most_title_lines; ++i) {
    std::vector<std::string> headings(lines[i].cells.size());
    std::ranges::transform(lines[i].cells, headings.begin(), heading_of);
    const bool is_sure =
        is_unmistakable_header(headings) || std::ranges::find_first_of(headings, chosen) != headings.end();
    // A row that begins with a sentence and its target is data, even if "text" and "word" are among its gold.
    if (!is_sure && split(lines[i].cell(0), ' ').size() > 2 && holds_target(lines[i], 0, 1)) break;
    if (!is_sure && !(std::ranges::any_of(headings, names_sentence) && std::ranges::any_of(headings, names_target)))
      continue;
    Line header = lines[i];
    lines.erase(lines.begin(), lines.begin() + static_cast<std::ptrdiff_t>(i));
    // Concatenated files repeat the header, perhaps with another number of words.
    std::erase_if(lines, [&](const Line& line) {
      const std::size_t shared = std::min(line.cells.size(), header.cells.size());
      return (shared > 1 || line.number == header.number) &&
             std::ranges::equal(line.cells | std::views::take(shared), header.cells | std::views::take(shared));
    });
    return header;
  }
  return std::nullopt;
}

/// Removes the titles of a file without a header. A lone cell that ends a sentence is kept, since it may be a row that
/// has lost its separators.
void remove_titles(Table& table, Reporter& reporter) {
  const auto is_title = [](const Line& line) {
    const std::string text = line.cells.front() + ' ';
    const auto has = [&](const char* end) { return text.find(end) != std::string::npos; };
    return line.cells.size() == 1 && std::ranges::none_of(std::array{". ", "! ", "? ", "。"}, has);
  };
  const auto first_row = std::ranges::find_if_not(table.lines, is_title);
  const auto count = static_cast<std::size_t>(first_row - table.lines.begin());
  if (count == 0 || count > most_title_lines || count >= table.lines.size() - count) return;
  reporter.warn(fmt::format("{}: '{}' is taken for a title", table.location(table.lines.front()),
                            abbreviate(table.lines.front().cells.front())));
  table.lines.erase(table.lines.begin(), first_row);
}

/// Returns the column whose heading best matches a part, such as the sentence. Throws if two match equally well.
std::optional<std::size_t> headed_column(const Table& table, const Line& header, int (*confidence)(std::string_view),
                                         std::string_view part, const RowFormat& format) {
  const auto confidence_of = [&](const std::string& cell) { return confidence(heading_of(cell)); };
  const auto best = std::ranges::max_element(header.cells, {}, confidence_of);
  if (confidence_of(*best) == 0) return std::nullopt;
  if (const auto rival = std::ranges::find(best + 1, header.cells.end(), confidence_of(*best), confidence_of);
      rival != header.cells.end()) {
    throw Error(table.location(header), "'{}' and '{}' could both head the {}; choose one with {}", *best, *rival, part,
                format.columns_setting(part, *best));
  }
  return best - header.cells.begin();
}

/// Returns whether the column holds tags or language codes. Those are short enough to occur in most sentences by
/// chance, as a target would.
bool holds_codes(const Table& table, std::size_t column) {
  const std::vector<std::string> cells = filled_cells(table, column);
  const auto is_language = [](const std::string& cell) { return cell.size() == 2 && known_language(cell); };
  return non_word_kind(cells) == "parts of speech" || (cells.size() > 1 && std::ranges::all_of(cells, is_language));
}

/// Chooses the first pair of columns in which at least half of the sentences contain their target. The default is the
/// first two.
void find_sentence_and_target(const Table& table, Columns& columns) {
  constexpr std::size_t sample_rows = 200;
  constexpr std::size_t leading_columns = 8;
  const auto sample = std::span(table.lines).first(std::min(sample_rows, table.lines.size()));
  const auto fits = [&](std::size_t sentence, std::size_t target) {
    return 2 * std::ranges::count_if(sample, [&](const Line& line) { return holds_target(line, sentence, target); }) >=
           std::ssize(sample);
  };
  for (std::size_t sentence = 0; sentence < leading_columns; ++sentence) {
    for (std::size_t target = 0; target < leading_columns; ++target) {
      if (!fits(sentence, target) || holds_codes(table, target)) continue;
      // Where the second column holds lemmas, a later one may still be in the sentence.
      if (sentence == 0 && target > 1 && !holds_codes(table, 1) && !non_word_kind(filled_cells(table, 1))) return;
      std::tie(columns.sentence, columns.target) = std::pair(sentence, target);
      return;
    }
  }
}

/// Whether the columns hold a token's index and then cells such as "1:big", in nearly all rows.
bool has_ranked_words(const Table& table, const std::vector<std::size_t>& others) {
  const auto is_ranked = [&](const Line& line) {
    const std::string first = unwrap(line.cell(others[1]));
    return is_number(unwrap(line.cell(others[0]))) && first.find(':') != std::string::npos &&
           is_number(split(first, ':').front());
  };
  return others.size() > 1 && 2 * std::ranges::count_if(table.lines, is_ranked) > std::ssize(table.lines);
}

/// Whether every row's number there is the place of its target, in characters.
bool holds_offsets(const Table& table, std::size_t column, const Columns& columns) {
  return std::ranges::all_of(table.lines, [&](const Line& line) {
    const auto offset = parse_number<std::size_t>(unwrap(line.cell(column)));
    if (!offset) return false;
    const std::u32string sentence = to_code_points(line.cell(columns.sentence));
    return *offset < sentence.size() && to_utf8(sentence.substr(*offset)).starts_with(line.cell(columns.target));
  });
}

}  // namespace

std::string RowFormat::setting(std::string_view key, std::string_view value) const {
  return flag_prefix.empty() ? fmt::format("'{}: {}'", key, value) : fmt::format("{}{} {}", flag_prefix, key, value);
}

std::string RowFormat::columns_setting(std::string_view key, std::string_view value) const {
  return setting("columns",
                 flag_prefix.empty() ? fmt::format("{{{}: {}}}", key, value) : fmt::format("'{}={}'", key, value));
}

std::vector<std::size_t> columns_named(const std::string& name, const Line* header, const Table& table) {
  const std::size_t width = std::max(width_of(table), header == nullptr ? 0 : header->cells.size());
  const auto ends = split(name, '-');
  const auto first = parse_number<std::size_t>(ends.front());
  const auto last = ends.back().empty() ? width : parse_number<std::size_t>(ends.back());
  std::vector<std::size_t> found;
  if (first && last && ends.size() <= 2) {
    if (*first == 0 || *first > std::min(*last, width))
      throw Error("{} has the columns 1 to {}, not {}", table.file, width, name);
    for (std::size_t column = *first; column <= std::min(*last, width); ++column) found.push_back(column - 1);
    return found;
  }
  if (header == nullptr) throw Error("{} has no header with a column '{}'; give its number", table.file, name);
  for (const bool exactly : {true, false}) {
    for (std::size_t column = 0; column < header->cells.size(); ++column) {
      const std::string cell = unwrap(header->cells[column]);
      if (exactly ? cell == name
                  : heading_of(cell) == heading_of(name) || stem_of(heading_of(cell)) == heading_of(name))
        found.push_back(column);
    }
    if (!found.empty()) return found;
  }
  throw Error(table.location(*header), "{}", unknown_name("column", name, header->cells));
}

Columns take_columns(Table& table, const RowFormat& format, Reporter& reporter) {
  const ColumnChoice& choice = format.columns;
  const std::optional<Line> header = take_header(table, choice);
  if (!header) remove_titles(table, reporter);
  if (table.lines.empty()) throw Error("{} is empty: it needs rows of a sentence, a tab and a target word", table.file);
  const auto named = [&](const std::string& name) { return columns_named(name, header ? &*header : nullptr, table); };
  const auto column_for = [&](const std::string& chosen, int (*confidence)(std::string_view), std::string_view part) {
    if (!chosen.empty()) return std::optional(named(chosen).front());
    return header ? headed_column(table, *header, confidence, part, format) : std::nullopt;
  };

  Columns columns{.has_header = header.has_value()};
  const auto sentence = column_for(choice.sentence, names_sentence, "sentence");
  const auto target = column_for(choice.target, names_target, "target");
  if (!sentence || !target) find_sentence_and_target(table, columns);
  columns.sentence = sentence.value_or(columns.sentence);
  columns.target = target.value_or(columns.target);
  columns.offset = column_for(choice.offset, names_offset, "offset");
  remove_spreadsheet_quotes(table, columns.sentence);

  std::vector<std::size_t> others(width_of(table));
  std::iota(others.begin(), others.end(), 0);
  std::vector<std::size_t> taken{columns.sentence, columns.target, columns.offset.value_or(columns.target)};
  for (const std::string& name : choice.ignore) {
    columns.without_last |= name == "last";
    if (name != "last") std::ranges::copy(named(name), std::back_inserter(taken));
  }
  const auto is_taken = [&](std::size_t column) { return std::ranges::count(taken, column) > 0; };
  std::erase_if(others, is_taken);

  for (const std::string& name : choice.words)
    std::ranges::remove_copy_if(named(name), std::back_inserter(columns.words), is_taken);
  if (!choice.words.empty()) {
    columns.is_ranked = has_ranked_words(table, columns.words);
    return columns;
  }
  std::ranges::copy_if(others, std::back_inserter(columns.words),
                       [&](std::size_t column) { return column > columns.target; });
  columns.is_ranked = has_ranked_words(table, columns.words);
  if (columns.is_ranked) return columns;

  columns.words.clear();
  header ? choose_headed_words(table, *header, others, format, columns, reporter)
         : choose_unheaded_words(table, others, format, columns, reporter);
  for (const std::size_t column : others) {
    if (!columns.offset && std::ranges::count(columns.words, column) == 0 && column > columns.sentence &&
        holds_offsets(table, column, columns))
      columns.offset = column;
  }
  return columns;
}

}  // namespace lexgrid
