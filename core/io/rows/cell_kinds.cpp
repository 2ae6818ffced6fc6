#include "core/io/rows/cell_kinds.h"

#include <algorithm>
#include <set>

#include "core/language.h"
#include "core/text.h"

namespace lexgrid {
namespace {

using Names = std::set<std::string_view>;

/// Recognises ids such as "en_12" or "Q7". A word with a digit, such as "mp3", has neither a joining sign nor a
/// capital.
bool is_id(std::string_view cell) {
  if (cell.find_first_of("0123456789") == std::string_view::npos || cell.find_first_of(" :(") != std::string_view::npos)
    return false;
  return cell.find_first_of("_-./#") != std::string_view::npos || cell.starts_with("id") || lowercase(cell) != cell;
}

/// Recognises the tags of Universal Dependencies, the Penn Treebank and WordNet, and the plain names.
bool is_part_of_speech(std::string_view cell) {
  static const Names in_any_case{"noun", "verb", "adj", "adjective", "adv",   "adverb", "propn", "pron",
                                 "adp",  "aux",  "det", "num",       "cconj", "sconj",  "intj",  "nn",
                                 "nns",  "nnp",  "vb",  "vbd",       "vbg",   "vbn",    "vbp",   "vbz",
                                 "jj",   "jjr",  "jjs", "rb",        "rbr",   "rbs",    "vn",    "nz"};
  static const Names in_capitals{"PART", "PUNCT", "SYM", "IN", "DT", "CD", "MD", "PRP"};
  const bool is_initial = cell.size() == 1 && is_letter(static_cast<char32_t>(cell[0]));
  return is_initial || in_any_case.contains(lowercase(cell)) || in_capitals.contains(cell);
}

}  // namespace

bool is_number(std::string_view cell) {
  std::string text(trim(cell));
  std::ranges::replace(text, ',', '.');
  return text.find_first_of("0123456789") != std::string::npos && parse_number<double>(text);
}

bool is_note(std::string_view cell) {
  static const Names remarks{"ok",       "okay",     "checked",   "unchecked", "verified",  "reviewed", "confirmed",
                             "approved", "rejected", "done",      "todo",      "tbd",       "pending",  "skip",
                             "yes",      "no",       "unsure",    "unclear",   "ambiguous", "doubtful", "maybe",
                             "easy",     "hard",     "difficult", "tricky",    "odd",       "fine",     "sure",
                             "typo",     "check",    "recheck",   "review"};
  static const Names openings{"ask", "check", "recheck", "see",  "needs", "not",
                              "too", "todo",  "no",      "hard", "easy",  "maybe"};
  const std::string text = lowercase(cell);
  const auto words = split_at_spaces(text);
  return remarks.contains(text) || text.ends_with('?') || text.starts_with('#') ||
         (words.size() > 1 && openings.contains(words.front()));
}

std::optional<std::string_view> non_word_kind(const std::vector<std::string>& cells) {
  if (cells.size() < 2) return std::nullopt;
  const auto all_are = [&](const auto& is_such) { return std::ranges::all_of(cells, is_such); };
  const bool is_constant = all_are([&](const std::string& cell) { return cell == cells.front(); });
  const bool is_one_letter = is_constant && cells.front().size() == 1;
  if (all_are(is_number)) return "numbers";
  if (all_are(is_id)) return "ids";
  if (all_are(is_part_of_speech) && !is_one_letter) return "parts of speech";
  // With fewer cells, real words could match by chance.
  constexpr std::size_t fewest_cells = 5;
  if (cells.size() < fewest_cells) return std::nullopt;
  if (all_are(is_note)) return "notes";
  if (is_constant && cells.front().size() == 2 && known_language(cells.front())) return "languages";
  return std::nullopt;
}

std::vector<std::string> filled_cells(const Table& table, std::size_t column) {
  std::vector<std::string> cells;
  for (const Line& line : table.lines) {
    if (!line.cell(column).empty()) cells.push_back(unwrap(line.cells[column]));
  }
  return cells;
}

}  // namespace lexgrid
