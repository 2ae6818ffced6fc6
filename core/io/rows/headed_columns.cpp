#include <algorithm>

#include "core/io/rows/cell_kinds.h"
#include "core/io/rows/columns.h"
#include "core/text.h"

namespace lexgrid {
namespace {

/// Sorts the columns of a file with a header into words and others.
class HeadedWords {
 public:
  HeadedWords(const Table& table, const Line& header, const RowFormat& format, const Columns& columns)
      : table_(table), header_(header), format_(format), columns_(columns) {}

  std::vector<std::size_t> choose(const std::vector<std::size_t>& others, Reporter& reporter) {
    std::vector<std::size_t> unknown;
    std::vector<std::size_t> unheaded;
    for (const std::size_t column : others) {
      const std::string stem = stem_at(column);
      if (names_votes(stem) && is_after_target(column))
        refuse(column, "could hold votes, which count only as repeated words");
      if (names_words(stem)) {
        add_named(column);
      } else if (!names_metadata(stem) && !names_votes(stem) && !filled_cells(table_, column).empty()) {
        (stem.empty() && !is_bare_number(column) ? unheaded : unknown).push_back(column);
      }
    }
    require_own_kind();
    add_unknown(unknown, reporter);
    put_in_order();
    for (const std::size_t column : unheaded) {
      if (is_after_target(column) && continues_words(column, reporter)) words_.push_back(column);
    }
    return words_;
  }

 private:
  std::string stem_at(std::size_t column) const { return stem_of(heading_of(header_.cell(column))); }
  bool is_bare_number(std::size_t column) const { return is_number(unwrap(header_.cell(column))); }
  bool is_after_target(std::size_t column) const { return column > std::max(columns_.sentence, columns_.target); }

  std::string title_of(std::size_t column) const {
    return header_.cell(column).empty() ? fmt::format("column {}", column + 1)
                                        : fmt::format("the column '{}'", unwrap(header_.cell(column)));
  }

  [[noreturn]] void refuse(std::size_t column, std::string_view doubt) const {
    throw Error(table_.location(header_),
                "{} {}; leave it out with {}, or list the columns of words under 'words' there", title_of(column),
                doubt, format_.columns_setting("ignore", std::to_string(column + 1)));
  }

  void skip(std::size_t column, std::string_view kind, Reporter& reporter) const {
    reporter.warn(fmt::format("{}: {} holds {}, so it is left out", table_.location(header_), title_of(column), kind));
  }

  /// A file may hold gold beside predictions, so only the columns of the wanted kind are taken.
  void add_named(std::size_t column) {
    const auto kind = kind_named(stem_at(column));
    if (kind && kind != format_.kind) {
      other_kind_ = other_kind_.value_or(column);
      return;
    }
    const bool is_alike =
        words_.empty() || stem_at(words_.front()) == stem_at(column) ||
        (stem_at(words_.front()).starts_with("annotator") && stem_at(column).starts_with("annotator"));
    if (!is_alike) refuse(column, fmt::format("and {} could both hold the words", title_of(words_.front())));
    words_.push_back(column);
  }

  /// Refuses words of the wrong kind, since gold that is read as predictions would score 1.
  void require_own_kind() const {
    if (!other_kind_ || !words_.empty()) return;
    const char* wanted = format_.kind == WordKind::gold ? "gold" : "predictions";
    throw Error(table_.location(header_),
                "these words are named '{0}', but are read as {1}; head them '{1}', or choose them with {2}",
                stem_at(*other_kind_), wanted, format_.columns_setting("words", stem_at(*other_kind_)));
  }

  /// Tells an annotator's column from one of comments: annotators sometimes give the same word, and a comment never
  /// does.
  bool agrees_with(std::size_t column, const std::vector<std::size_t>& others) const {
    std::size_t filled = 0;
    std::size_t agreeing = 0;
    for (const Line& line : table_.lines) {
      const std::string_view cell = line.cell(column);
      if (cell.empty() || cell == line.cell(columns_.target)) continue;
      ++filled;
      agreeing +=
          std::ranges::any_of(others, [&](std::size_t other) { return other != column && line.cell(other) == cell; })
              ? 1
              : 0;
    }
    return agreeing > 0 && 10 * agreeing >= filled;
  }

  /// Decides on the columns whose headings are not recognised, such as annotators' names.
  void add_unknown(std::vector<std::size_t> unknown, Reporter& reporter) {
    std::erase_if(unknown, [&](std::size_t column) {
      const auto kind = is_bare_number(column) ? std::nullopt : non_word_kind(filled_cells(table_, column));
      if (kind && is_after_target(column)) skip(column, *kind, reporter);
      return kind.has_value();
    });
    const bool has_named = !words_.empty();
    const std::vector<std::size_t> peers = has_named ? words_ : unknown;
    const bool are_before =
        !has_named && std::ranges::none_of(unknown, [&](auto column) { return is_after_target(column); });
    const bool any_agrees = std::ranges::any_of(unknown, [&](auto column) { return agrees_with(column, peers); });
    for (const std::size_t column : unknown) {
      const bool agrees = agrees_with(column, peers);
      if (!is_after_target(column) && !agrees && !(are_before && any_agrees)) continue;
      if (has_named ? !agrees || format_.kind != WordKind::gold : is_prose(column))
        refuse(column, "could hold words or something else");
      words_.push_back(column);
    }
  }

  /// Returns whether most cells of the column are too long to be substitutes, and are not lists of substitutes.
  bool is_prose(std::size_t column) const {
    const std::vector<std::string> cells = filled_cells(table_, column);
    const auto is_long = [](const std::string& cell) {
      return split_at_spaces(cell.substr(0, cell.find_first_of(",;|/\n"))).size() > 3;
    };
    return 2 * std::ranges::count_if(cells, is_long) > std::ssize(cells);
  }

  /// Orders numbered columns by their numbers, since a program that sorted the headings as text has put 10 before 2.
  void put_in_order() {
    std::ranges::sort(words_);
    const auto number_at = [&](std::size_t column) { return number_of(heading_of(header_.cell(column))); };
    if (std::ranges::all_of(words_, [&](std::size_t column) { return number_at(column).has_value(); }))
      std::ranges::stable_sort(words_, {}, number_at);
  }

  /// Returns whether a column without a heading holds more words. Words follow one another without a gap, whereas a
  /// note stays in its own column.
  bool continues_words(std::size_t column, Reporter& reporter) {
    const bool follows_words = words_.empty() || std::ranges::max(words_) + 1 == column;
    const bool is_numbered = headed_words() > 1;
    const bool has_gap = !words_.empty() && std::ranges::any_of(table_.lines, [&](const Line& line) {
      return !line.cell(column).empty() && line.cell(column - 1).empty();
    });
    if (const auto kind = non_word_kind(filled_cells(table_, column))) {
      skip(column, *kind, reporter);
      return false;
    }
    if (agrees_with(column, words_) || (follows_words && !is_numbered)) return true;
    if (follows_words && !has_gap && column >= header_.width) return true;
    if (!follows_words || !has_gap) refuse(column, "has no heading, and could hold words or notes");
    skip(column, "notes, by the gaps before its cells", reporter);
    return false;
  }

  std::size_t headed_words() const {
    return static_cast<std::size_t>(std::ranges::count_if(
        words_, [&](std::size_t column) { return !stem_at(column).empty() || is_bare_number(column); }));
  }

  const Table& table_;
  const Line& header_;
  const RowFormat& format_;
  const Columns& columns_;
  std::vector<std::size_t> words_;
  std::optional<std::size_t> other_kind_;
};

}  // namespace

void choose_headed_words(const Table& table, const Line& header, const std::vector<std::size_t>& others,
                         const RowFormat& format, Columns& columns, Reporter& reporter) {
  columns.words = HeadedWords(table, header, format, columns).choose(others, reporter);
}

}  // namespace lexgrid
