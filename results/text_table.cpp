#include "results/text_table.h"

#include <algorithm>

#include <fmt/format.h>

#include "core/text.h"

namespace lexgrid {

std::string align_columns(const std::vector<TextRow>& rows, const std::string& indent) {
  std::vector<std::size_t> widths;
  for (const TextRow& row : rows) {
    widths.resize(std::max(widths.size(), row.size()));
    for (std::size_t i = 0; i + 1 < row.size(); ++i) widths[i] = std::max(widths[i], to_code_points(row[i]).size());
  }
  std::string text;
  for (const TextRow& row : rows) {
    std::string line = indent;
    for (std::size_t i = 0; i < row.size(); ++i) line += fmt::format("{:<{}}  ", row[i], widths[i]);
    text += fmt::format("{}\n", trim_end(line));
  }
  return text;
}

std::string on_one_line(std::string_view text) {
  std::string line(text);
  std::ranges::replace_if(line, [](unsigned char byte) { return byte < ' ' || byte == 0x7F; }, ' ');
  return line;
}

std::string percent(std::size_t part, std::size_t whole) {
  return whole == 0 ? "-" : fmt::format("{:.2f}%", 100.0 * static_cast<double>(part) / static_cast<double>(whole));
}

std::string Footnotes::mark(const std::string& note) {
  return fmt::format("[{}]", place_of(note) + 1);
}

std::size_t Footnotes::place_of(const std::string& note) {
  const auto [place, is_new] = places_.try_emplace(note, notes_.size());
  if (is_new) notes_.push_back(note);
  return place->second;
}

std::string Footnotes::text() const {
  std::string lines;
  for (std::size_t i = 0; i < notes_.size(); ++i) lines += fmt::format("[{}] {}\n", i + 1, on_one_line(notes_[i]));
  return lines;
}

}  // namespace lexgrid
