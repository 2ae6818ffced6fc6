#include "core/rows/header.h"

#include <algorithm>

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
    return std::ranges::any_of(headings_, names_sentence) && std::ranges::any_of(headings_, names_target);
  }

  Columns columns() const {
    Columns columns{column(names_sentence).value_or(0), column(names_target).value_or(0), column(names_offset)};
    columns.first_word = std::max({columns.sentence, columns.target, columns.offset.value_or(0)}) + 1;
    check_word_columns(columns.first_word);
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

Columns take_header(std::vector<Line>& lines, const std::string& file) {
  for (std::size_t i = 0; i < lines.size() && i <= most_title_lines && !is_data(lines[i]); ++i) {
    const Header header(lines[i], file);
    if (!header.is_one()) continue;
    const auto cells = lines[i].cells;
    lines.erase(lines.begin(), lines.begin() + static_cast<std::ptrdiff_t>(i));
    std::erase_if(lines, [&](const Line& line) { return line.cells == cells; });
    return header.columns();
  }
  return {};
}

}  // namespace lexgrid
