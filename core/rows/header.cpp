#include "core/rows/header.h"

#include <algorithm>
#include <ranges>

#include "core/error.h"
#include "core/text.h"

namespace lexgrid {
namespace {

/// Without its number. Empty for what pandas writes in the place of an empty heading.
std::string stem_of(const std::string& heading) {
  const std::string stem = heading.substr(0, heading.find_last_not_of("0123456789") + 1);
  return stem == "unnamed" ? "" : stem;
}

bool is_one_of(std::string_view heading, std::initializer_list<std::string_view> names) {
  return std::ranges::find(names, heading) != names.end();
}

class Header {
 public:
  Header(const Line& line, const std::string& file) : cells_(line.cells), location_{file, line.number} {
    std::ranges::transform(cells_, std::back_inserter(headings_), heading_of);
  }

  bool is_one() const {
    return is_unmistakable() ||
           (std::ranges::any_of(headings_, names_sentence) && std::ranges::any_of(headings_, names_target));
  }

  /// A sure heading of the target, and after it only those of words. No row of data is like that.
  bool is_unmistakable() const {
    const auto target = std::ranges::find(headings_, 2, names_target);
    return target != headings_.begin() && headings_.end() - target > 1 &&
           std::all_of(target + 1, headings_.end(), [](const auto& own) { return names_words(stem_of(own)); });
  }

  Columns columns(WordKind kind) const {
    Columns columns{column(names_sentence).value_or(0), column(names_target).value_or(0), column(names_offset)};
    columns.first_word = std::max({columns.sentence, columns.target, columns.offset.value_or(0)}) + 1;
    check_word_columns(columns.first_word);
    check_numbering(columns.first_word);
    if (columns.first_word < headings_.size()) require_kind(stem_of(headings_[columns.first_word]), kind, location_);
    return columns;
  }

 private:
  std::optional<std::size_t> column(int (*sureness)(std::string_view)) const {
    const auto best = std::ranges::max_element(headings_, {}, sureness);
    if (sureness(*best) == 0) return std::nullopt;
    if (const auto rival = std::ranges::find(best + 1, headings_.end(), sureness(*best), sureness);
        rival != headings_.end()) {
      throw Error(location_, "'{}' and '{}' could head the same thing; head one column 'sentence' and one 'target'",
                  cells_[best - headings_.begin()], cells_[rival - headings_.begin()]);
    }
    return best - headings_.begin();
  }

  /// The last columns, and no others, are read as words, so they must be headed alike or not at all.
  void check_word_columns(std::size_t first_word) const {
    std::string common;
    for (std::size_t i = 0; i < headings_.size(); ++i) {
      const std::string stem = stem_of(headings_[i]);
      if (i < first_word && names_words(stem)) {
        throw Error(location_,
                    "the column '{}' would be ignored; put substitutes after the sentence, target and offset",
                    cells_[i]);
      }
      if (i < first_word || stem.empty()) continue;
      if (common.empty()) common = stem;
      if (stem == common && (names_words(stem) || stem != headings_[i])) continue;
      throw Error(location_,
                  "the columns after the target are all read as substitutes, but one is headed '{}'; head them all "
                  "'substitute', and move any other before the sentence",
                  cells_[i]);
    }
  }

  /// Sorting headings as text puts 10 before 2.
  void check_numbering(std::size_t first_word) const {
    std::size_t last = 0;
    for (std::size_t i = first_word; i < headings_.size(); ++i) {
      const std::string stem = stem_of(headings_[i]);
      const auto number = parse_number<std::size_t>(headings_[i].substr(stem.size()));
      if (number.value_or(last) < last)
        throw Error(location_, "'{}' stands after a higher number; put the columns in order", cells_[i]);
      last = number.value_or(last);
    }
  }

  std::vector<std::string_view> cells_;
  std::vector<std::string> headings_;
  Location location_;
};

/// Such a row is no header, even with "text" and "word" among its gold.
bool is_data(const Line& line) {
  return line.cells.size() > 1 && !line.cells[1].empty() && split(line.cells[0], ' ').size() > 2 &&
         caseless(line.cells[0]).find(caseless(line.cells[1])) != std::string::npos;
}

}  // namespace

int names_sentence(std::string_view heading) {
  if (heading.ends_with("sentence")) return heading == "sentence" ? 3 : 2;
  return is_one_of(heading, {"text", "context"}) ? 1 : 0;
}

int names_target(std::string_view heading) {
  if (is_one_of(heading, {"target", "targetword", "complexword", "difficultword"})) return 2;
  return is_one_of(heading, {"word", "complex", "token"}) ? 1 : 0;
}

int names_offset(std::string_view heading) {
  return heading == "offset" ? 1 : 0;
}

bool names_words(std::string_view stem) {
  return stem.ends_with("label") || stem.ends_with("substitute") ||
         is_one_of(stem, {"gold", "goldword", "sub", "substitution", "replacement", "annotation", "candidate", "pred",
                          "prediction", "simplification", "synonym", "answer"});
}

std::string heading_of(std::string_view cell) {
  std::string heading = lowercase(cell);
  std::erase_if(heading, [](char letter) { return std::string_view(" _-\":").find(letter) != std::string_view::npos; });
  if (heading.starts_with('#')) heading.erase(0, 1);
  if (heading.size() > 1 && heading.ends_with('s')) heading.pop_back();
  return heading;
}

void require_kind(std::string_view stem, WordKind kind, const Location& location) {
  if (kind == WordKind::predictions && (stem.starts_with("gold") || stem == "annotation"))
    throw Error(location, "these words are named '{}', but are read as predictions; name yours 'predictions'", stem);
  if (kind == WordKind::gold && stem.starts_with("pred"))
    throw Error(location, "these words are named '{}', but are read as gold; name the gold 'gold'", stem);
}

Columns take_header(std::vector<Line>& lines, const std::string& file, WordKind kind) {
  for (std::size_t i = 0; i < lines.size() && i <= most_title_lines; ++i) {
    const Header header(lines[i], file);
    if (is_data(lines[i]) && !header.is_unmistakable()) break;
    if (!header.is_one()) continue;
    const Columns columns = header.columns(kind);
    const auto cells = lines[i].cells;
    lines.erase(lines.begin(), lines.begin() + static_cast<std::ptrdiff_t>(i));
    // Joined files repeat it, perhaps with another number of words.
    const auto leading = [&](const auto& all) { return all | std::views::take(columns.first_word); };
    std::erase_if(lines, [&](const Line& line) { return std::ranges::equal(leading(line.cells), leading(cells)); });
    return columns;
  }
  return {};
}

}  // namespace lexgrid
