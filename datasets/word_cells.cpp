#include "datasets/word_cells.h"

#include <algorithm>
#include <array>
#include <functional>
#include <map>
#include <set>
#include <span>

#include "core/io/rows/cell_kinds.h"
#include "core/io/rows/row_warnings.h"
#include "core/text.h"

namespace lexgrid {
namespace {

using Words = std::vector<std::string>;

constexpr std::u32string_view list_signs = U",;|\t\n、，；،؛";

Words split_at(std::string_view cell, std::u32string_view signs) {
  std::u32string text = to_code_points(cell);
  std::ranges::replace_if(text, [&](char32_t sign) { return signs.find(sign) != std::u32string_view::npos; }, U'\t');
  return split_list(to_utf8(text), '\t');
}

/// pandas and R write a list into a cell as ['big', 'huge'] or c("big", "huge").
std::optional<Words> printed_list(std::string_view cell) {
  const bool is_vector = cell.starts_with("c(") && cell.ends_with(')');
  if (!is_vector && !(cell.starts_with('[') && cell.ends_with(']'))) return std::nullopt;
  cell = cell.substr(is_vector ? 2 : 1, cell.size() - (is_vector ? 3 : 2));
  Words words;
  while (!(cell = trim(cell.substr(std::min(cell.find_first_not_of(", "), cell.size())))).empty()) {
    const std::size_t close = cell.find(cell.front(), 1);
    if ((cell.front() != '\'' && cell.front() != '"') || close == std::string_view::npos) return std::nullopt;
    words.emplace_back(trim(cell.substr(1, close - 1)));
    cell.remove_prefix(close + 1);
  }
  return words;
}

bool is_mark_of_none(std::string_view cell) {
  constexpr std::array marks{"NA", "<NA>", "#N/A", "NaN", "NULL", "(none)", "(empty)"};
  const auto is_sign = [](char32_t sign) {
    return std::u32string_view(U"-–—−?./_…").find(sign) != std::u32string_view::npos;
  };
  return std::ranges::count(marks, cell) > 0 ||
         (cell.size() <= 4 && (lowercase(cell) == "n/a" || lowercase(cell) == "n.a.")) ||
         (cell.size() <= 9 && std::ranges::all_of(to_code_points(cell), is_sign));
}

/// These are words too. They fill up rows only where they end those of several targets, and some row twice.
std::set<std::string> padding_words(std::span<const Row> rows) {
  std::set<std::string> found;
  for (const char* word : {"nan", "None", "none", "null"}) {
    std::set<std::string_view> targets;
    bool is_doubled = false;
    for (const Row& row : rows) {
      if (row.words.empty() || row.words.back() != word) continue;
      targets.insert(row.target);
      is_doubled |= row.words.size() > 1 && *(row.words.end() - 2) == word;
    }
    if (targets.size() > 1 && is_doubled) found.insert(word);
  }
  return found;
}

/// "enough/plenty" is two words, but "km/h" and "senador/a" are one each.
Words split_at_slashes(const std::string& cell) {
  const Words parts = split_list(cell, '/');
  const auto is_whole_word = [](const std::string& part) { return is_word(part) && to_code_points(part).size() > 2; };
  const bool is_list = cell.find(" / ") != std::string::npos || std::ranges::all_of(parts, is_whole_word);
  return is_list && parts.size() > 1 ? parts : Words{cell};
}

bool has_list_sign(const std::string& cell) {
  const bool may_have = std::ranges::any_of(cell, [](char byte) { return byte < 'a' || byte > 'z'; });
  return may_have && !is_number(cell) && split_at(cell, list_signs).size() > 1;
}

bool in_most_rows(std::span<const Row> rows, const std::function<bool(const std::string&)>& is_such) {
  return 2 * std::ranges::count_if(rows, [&](const Row& row) { return std::ranges::any_of(row.words, is_such); }) >
         std::ssize(rows);
}

/// Decides, from the file as a whole, what separates the words in a cell.
class CellSplitter {
 public:
  CellSplitter(const RowFile& file, const RowFormat& format)
      : is_gold_(format.kind == WordKind::gold), is_plain_(file.has_plain_cells) {
    const std::string& chosen = format.columns.split;
    if (!chosen.empty()) signs_ = chosen == "none" ? U"" : chosen == "space" ? U" \u3000" : to_code_points(chosen);
    const std::span rows(file.rows);
    const bool has_one_column = std::ranges::all_of(rows, [](const Row& row) { return row.words.size() <= 1; });
    const auto is_spaced_list = [](const std::string& cell) {
      return has_unspaced_script(cell) && split_at_spaces(cell).size() > 1;
    };
    const auto is_slashed_list = [](const std::string& cell) { return split_at_slashes(cell).size() > 1; };
    holds_lists_ =
        in_most_rows(rows, has_list_sign) || in_most_rows(rows, is_slashed_list) || (has_one_column && !is_plain_);
    if (!signs_ && has_one_column && !in_most_rows(rows, has_list_sign) && in_most_rows(rows, is_spaced_list))
      signs_ = U" \u3000";
  }

  Words operator()(const std::string& cell) const {
    if (signs_) return signs_->empty() ? Words{cell} : split_at(unwrap(cell), *signs_);
    if (!has_list_sign(cell) && cell.find_first_of("/[(") == std::string::npos) return {cell};
    const std::string text = unwrap(cell);
    if (auto listed = printed_list(text)) return std::move(*listed);
    Words words;
    for (const std::string& part : split_at(text, list_signs))
      std::ranges::move(split_at_slashes(part), std::back_inserter(words));
    return is_list(text, words) ? words : Words{cell};
  }

 private:
  /// A system's odd answer is one wrong word, as it is for the organisers, and an annotator's phrase may hold a comma.
  bool is_list(const std::string& cell, const Words& parts) const {
    if (holds_lists_ || cell.find_first_of("\t\n") != std::string::npos) return true;
    const auto is_single_word = [](const std::string& part) {
      return is_word(part) && part.size() > 1 && !has_unspaced_script(part);
    };
    return is_gold_ && parts.size() > 1 && (!is_plain_ || std::ranges::all_of(parts, is_single_word));
  }

  bool is_gold_;
  bool is_plain_;
  bool holds_lists_ = false;
  std::optional<std::u32string> signs_;
};

bool is_word_with_number(const std::string& cell) {
  if (cell.ends_with(')')) return is_number(split(std::string_view(cell).substr(0, cell.size() - 1), '(').back());
  const auto parts = split(cell, cell.find(':') != std::string::npos ? ':' : ' ');
  return parts.size() > 1 && (is_number(parts.front()) || is_number(parts.back()));
}

void refuse_other_layouts(const RowFile& file, const RowFormat& format) {
  const auto refuse = [&](const std::function<bool(const std::string&)>& is_odd, const std::string& advice) {
    // A single odd cell is only a wrong word.
    if (file.rows.size() < 2 || !in_most_rows(file.rows, is_odd)) return;
    for (const Row& row : file.rows) {
      if (const auto odd = std::ranges::find_if(row.words, is_odd); odd != row.words.end())
        throw Error(Location{file.name, row.line}, "'{}' {}", abbreviate(*odd), advice);
    }
  };
  if (format.columns.words.empty()) {
    refuse(is_number, fmt::format("is a number, and most rows have one among their words; write gold once for each "
                                  "vote, and choose the columns of words with {}",
                                  format.columns_setting("words", "3-")));
  }
  if (!format.columns.split.empty()) return;
  refuse(is_word_with_number, fmt::format("joins a word to a number; write the word alone, and gold once for each "
                                          "vote, or keep such cells whole with {}",
                                          format.columns_setting("split", "none")));
  if (std::ranges::any_of(file.rows, [](const Row& row) { return row.words.size() > 1; })) return;
  refuse([](const std::string& cell) { return split_at_spaces(cell).size() > 2; },
         fmt::format("could be a phrase or several words; say which with {} or {}",
                     format.columns_setting("split", "none"), format.columns_setting("split", "space")));
}

}  // namespace

void read_word_cells(RowFile& file, const RowFormat& format, Reporter& reporter) {
  const CellSplitter split_cell(file, format);
  const std::set<std::string> padding = padding_words(file.rows);
  const bool is_gold = format.kind == WordKind::gold;
  const auto is_gap = [&](const std::string& word) {
    return word.empty() || ((is_gold || !file.has_lists) && (is_mark_of_none(word) || padding.contains(word)));
  };
  RowWarnings kept_whole(reporter);
  for (Row& row : file.rows) {
    if (!row.votes.empty()) continue;
    Words words;
    for (const std::string& cell : row.words) {
      const Words parts = is_mark_of_none(cell) ? Words{cell} : split_cell(cell);
      if (is_gold && format.columns.split.empty() && parts.size() == 1 && has_list_sign(parts.front())) {
        kept_whole.add({file.name, row.line},
                       fmt::format("'{}' counts as one phrase; {} would split it", abbreviate(cell),
                                   format.columns_setting("split", format.flag_prefix.empty() ? "\",\"" : ",")));
      }
      words.insert(words.end(), parts.begin(), parts.end());
    }
    while (!words.empty() && is_gap(words.back())) words.pop_back();
    // Before another prediction, "." and "?" are a system's answers, and the organisers count them as two wrong words.
    if (is_gold) std::ranges::replace_if(words, is_gap, "");
    row.words = std::move(words);
  }
  refuse_other_layouts(file, format);
}

}  // namespace lexgrid
