#include "lexicon/synsets.h"

#include <algorithm>
#include <map>
#include <ranges>
#include <span>

#include <fmt/ranges.h>

#include "core/error.h"
#include "core/io/rows/table.h"
#include "core/text.h"

namespace lexgrid {
namespace {

/// Whether the cell is WordNet's name for a synset, such as "00001740-a".
bool is_synset(std::string_view cell) {
  constexpr std::size_t digits = 8;
  return cell.size() == digits + 2 && cell.find_first_not_of("0123456789") == digits && cell[digits] == '-';
}

/// A type may follow its language, as in "ita:lemma".
bool is_lemma_type(std::string_view cell) {
  return lowercase(split(cell, ':').back()) == "lemma";
}

bool is_lemma_row(const Line& line) {
  return std::ranges::any_of(line.cells, is_synset) && std::ranges::any_of(line.cells, is_lemma_type);
}

struct SynsetColumns {
  std::size_t synset = 0;
  std::size_t type = 0;
  std::size_t word = 0;
};

/// The word follows the synset and the type. In any other order, it is in the only other column that holds text, and
/// not a number such as that of the row.
SynsetColumns columns_of(const Table& table, std::span<const Line> rows) {
  const std::vector<std::string>& cells = rows.front().cells;
  const auto synset = static_cast<std::size_t>(std::ranges::find_if(cells, is_synset) - cells.begin());
  const auto type = static_cast<std::size_t>(std::ranges::find_if(cells, is_lemma_type) - cells.begin());
  for (const Line& line : rows | std::views::filter(is_lemma_row)) {
    std::vector<std::size_t> with_text;
    for (std::size_t column = 0; column < line.cells.size(); ++column) {
      const std::string& cell = line.cells[column];
      if (column != synset && column != type && !cell.empty() && !parse_number<double>(cell))
        with_text.push_back(column);
    }
    if (type == synset + 1 && std::ranges::count(with_text, type + 1) > 0) return {synset, type, type + 1};
    if (with_text.size() > 1)
      throw Error(table.location(line), "several cells could be the word; keep only the synset, the type and the word");
    if (!with_text.empty()) return {synset, type, with_text.front()};
  }
  throw Error(table.location(rows.front()), "expected a word beside the synset and the type");
}

}  // namespace

std::vector<std::vector<std::string>> read_synsets(const std::filesystem::path& path) {
  Table table = read_table(path, resource_encoding());
  for (Line& line : table.lines) {
    for (std::string& cell : line.cells) cell = unquote(cell).value_or(cell);
  }
  const auto first = std::ranges::find_if(table.lines, is_lemma_row);
  if (first == table.lines.end()) {
    throw Error(
        "{} is neither a thesaurus, with its encoding and then entries such as 'large|2', nor a wordnet, with rows "
        "such as '00001740-a', 'lemma' and a word",
        table.file);
  }
  const std::span<const Line> rows(first, table.lines.end());
  const SynsetColumns columns = columns_of(table, rows);
  const std::vector<std::string> header = first == table.lines.begin() ? std::vector<std::string>() : first[-1].cells;

  std::map<std::string, std::size_t> places;
  std::vector<std::vector<std::string>> synsets;
  for (const Line& line : rows) {
    if (line.cell(0).starts_with('#') || line.cells == header) continue;
    if (!is_synset(line.cell(columns.synset)) || line.cell(columns.type).empty()) {
      throw Error(table.location(line), "expected a synset, a type and a word, not '{}'",
                  abbreviate(fmt::to_string(fmt::join(line.cells, " "))));
    }
    std::string word(line.cell(columns.word));
    // MultiWordNet writes "GAP!" where Italian has no word, and WOLF has a few entries such as "cour|cours".
    const bool is_usable = !word.empty() && !word.ends_with("GAP!") && word.find('|') == std::string::npos;
    if (!is_lemma_type(line.cell(columns.type)) || !is_usable) continue;
    std::ranges::replace(word, '_', ' ');
    const auto [place, is_new] = places.try_emplace(lowercase(line.cell(columns.synset)), synsets.size());
    std::vector<std::string>& lemmas = is_new ? synsets.emplace_back() : synsets[place->second];
    if (std::ranges::count(lemmas, word) == 0) lemmas.push_back(std::move(word));
  }
  return synsets;
}

}  // namespace lexgrid
