#include <algorithm>
#include <set>

#include "core/io/rows/cell_kinds.h"
#include "core/io/rows/columns.h"
#include "core/language.h"
#include "core/text.h"

namespace lexgrid {
namespace {

/// With fewer targets than this, a note cannot be told from a word.
constexpr std::size_t fewest_targets = 5;

bool is_constant(const std::vector<std::string>& cells) {
  return std::ranges::count(cells, cells.front()) == std::ssize(cells);
}

/// A column before the sentence or the target is left out, so it must plainly hold no words.
void require_no_words(const Table& table, std::size_t column, const RowFormat& format) {
  const std::vector<std::string> cells = filled_cells(table, column);
  const auto is_label = [](const std::string& cell) {
    return cell.find_first_of("0123456789") != std::string::npos || known_language(cell);
  };
  if (cells.empty() || is_constant(cells) || non_word_kind(cells) || std::ranges::all_of(cells, is_label)) return;
  throw Error(table.location(table.lines.front()),
              "column {} stands before the target and could hold words; add a header, or leave it out with {}",
              column + 1, format.columns_setting("ignore", std::to_string(column + 1)));
}

/// Judges cells that stand in the same place of every row, such as each row's last.
class CellClassifier {
 public:
  CellClassifier(const Table& table, const Columns& columns, WordKind kind)
      : table_(table), is_gold_(kind == WordKind::gold) {
    std::set<std::string_view> targets;
    for (const Line& line : table.lines) targets.insert(line.cell(columns.target));
    has_many_targets_ = targets.size() >= fewest_targets;
    // Where the targets look like ids, the words may do so too.
    targets_kind_ = non_word_kind(filled_cells(table, columns.target));
  }

  /// Returns what the cells are, if every row has one and they are not words. `beside` holds words of the same rows.
  std::optional<std::string_view> kind_of(const std::vector<std::string>& cells,
                                          const std::vector<std::string>& beside) const {
    if (cells.size() < table_.lines.size() || beside.empty()) return std::nullopt;
    const auto kind = non_word_kind(cells);
    if (kind && kind != targets_kind_ && (has_many_targets_ || kind != "notes")) return kind;
    const std::set<std::string_view> distinct(beside.begin(), beside.end());
    const bool beside_real_words = distinct.size() >= fewest_targets && std::ranges::none_of(beside, [](auto& cell) {
                                     return cell.find_first_of("0123456789") != std::string::npos;
                                   });
    if (is_gold_ && has_many_targets_ && is_constant(cells) && beside_real_words) return "the same text in every row";
    return std::nullopt;
  }

  bool has_many_targets() const { return has_many_targets_; }

 private:
  const Table& table_;
  bool is_gold_;
  bool has_many_targets_ = false;
  std::optional<std::string_view> targets_kind_;
};

/// A number after the words may be the votes for one of them, unless it is a fraction.
bool may_be_votes(const std::vector<std::string>& cells) {
  return std::ranges::all_of(cells,
                             [](const std::string& cell) { return parse_number<std::size_t>(cell).has_value(); });
}

void check_last_cells(const Table& table, const CellClassifier& classifier, const RowFormat& format, Columns& columns,
                      Reporter& reporter) {
  std::vector<std::string> cells;
  for (const Line& line : table.lines) {
    if (line.cells.size() > columns.words.front()) cells.push_back(unwrap(line.cells.back()));
  }
  const auto kind = classifier.kind_of(cells, filled_cells(table, columns.words.front()));
  const Location first = table.location(table.lines.front());
  if (kind && !may_be_votes(cells)) {
    columns.without_last = true;
    reporter.warn(fmt::format("{}: the last cell of each row, such as '{}', is left out, since these hold {}", first,
                              abbreviate(cells.front()), *kind));
  } else if (classifier.has_many_targets() && 2 * std::ranges::count_if(cells, is_note) > std::ssize(table.lines)) {
    throw Error(
        first,
        "most rows end in what could be a note, such as '{}'; leave the last cells out with {}, or keep them with {}",
        abbreviate(*std::ranges::find_if(cells, is_note)), format.columns_setting("ignore", "last"),
        format.columns_setting("words", fmt::format("{}-", columns.words.front() + 1)));
  }
}

}  // namespace

void choose_unheaded_words(const Table& table, const std::vector<std::size_t>& others, const RowFormat& format,
                           Columns& columns, Reporter& reporter) {
  const CellClassifier classifier(table, columns, format.kind);
  for (const std::size_t column : others) {
    if (column < std::max(columns.sentence, columns.target)) {
      require_no_words(table, column, format);
      continue;
    }
    if (!columns.words.empty()) {
      columns.words.push_back(column);
      continue;
    }
    const auto kind = classifier.kind_of(filled_cells(table, column), filled_cells(table, column + 1));
    if (!kind) columns.words.push_back(column);
    if (kind)
      reporter.warn(fmt::format("{}: column {} holds {}, so it is no column of words",
                                table.location(table.lines.front()), column + 1, *kind));
  }
  if (columns.words.size() > 1 && !columns.without_last) check_last_cells(table, classifier, format, columns, reporter);
}

}  // namespace lexgrid
