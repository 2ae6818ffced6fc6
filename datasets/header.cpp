#include "datasets/header.h"

#include <algorithm>

#include "core/error.h"
#include "core/text.h"
#include "datasets/target.h"

namespace lexgrid {
namespace {

/// "Complex word" and "complex_word" both give "complexword"; "Substitutes" and "substitute 2" give "substitute".
std::string heading_of(std::string_view cell) {
  std::string heading = lowercase(cell);
  std::erase_if(heading, [](char letter) {
    return std::string_view(" _-\"#:0123456789").find(letter) != std::string_view::npos;
  });
  if (heading.size() > 1 && heading.ends_with('s')) heading.pop_back();
  return heading == "unnamed" ? "" : heading;  // What pandas writes for an empty heading.
}

bool is_one_of(std::string_view heading, std::initializer_list<std::string_view> names) {
  return std::ranges::find(names, heading) != names.end();
}

bool names_sentence(std::string_view heading) {
  return is_one_of(heading, {"text", "context"}) || heading.ends_with("sentence");
}

bool names_target(std::string_view heading) {
  return is_one_of(heading, {"target", "targetword", "word", "complexword", "complex", "difficultword", "token"});
}

bool names_words(std::string_view heading) {
  return heading.ends_with("label") || heading.ends_with("substitute") ||
         is_one_of(heading, {"gold", "goldword", "sub", "substitution", "annotation", "annotator", "candidate", "pred",
                             "prediction", "simplification", "synonym", "answer", "word"});
}

/// All columns after the target are read as words, so they must all be headed alike, or not at all.
void check_word_headings(const Line& line, std::size_t first_word, const std::string& file) {
  std::string common;
  for (std::size_t i = first_word; i < line.cells.size(); ++i) {
    const std::string heading = heading_of(line.cells[i]);
    if (common.empty()) common = heading;
    if (heading.empty() || (heading == common && names_words(heading))) continue;
    throw Error(Location{file, line.number},
                "the columns after the target are all read as substitutes, but one is headed '{}'; head them all "
                "'substitute', and move any other before the sentence",
                line.cells[i]);
  }
}

/// The columns that this line names, if it is a header.
std::optional<Columns> read_header(const Line& line, const std::string& file) {
  const auto column = [&](auto names) -> std::optional<std::size_t> {
    const auto found = std::ranges::find_if(line.cells, names, heading_of);
    if (found == line.cells.end()) return std::nullopt;
    return found - line.cells.begin();
  };
  const auto sentence = column(names_sentence);
  const auto target = column(names_target);
  // A row of data may have "text" and "word" among its gold.
  const bool is_data = !line.cells[1].empty() && find_target(line.cells[0], line.cells[1]);
  if (!sentence || !target || is_data) return std::nullopt;

  const auto offset = column([](const std::string& heading) { return heading == "offset"; });
  const Columns columns{*sentence, *target, offset, std::max({*sentence, *target, offset.value_or(0)}) + 1};
  check_word_headings(line, columns.first_word, file);
  return columns;
}

}  // namespace

Columns take_header(std::vector<Line>& lines, const std::string& file) {
  const auto first = std::ranges::find_if(lines, [](const Line& line) { return line.cells.size() > 1; });
  const auto columns = first == lines.end() ? std::nullopt : read_header(*first, file);
  if (!columns) return {};
  const auto header = first->cells;
  lines.erase(lines.begin(), first);
  std::erase_if(lines, [&](const Line& line) { return line.cells == header; });
  return *columns;
}

}  // namespace lexgrid
