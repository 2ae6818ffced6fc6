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

std::string percent(std::size_t part, std::size_t whole) {
  return whole == 0 ? "-" : fmt::format("{:.2f}%", 100.0 * static_cast<double>(part) / static_cast<double>(whole));
}

std::string Footnotes::mark(const std::string& note) {
  const auto place = std::ranges::find(notes_, note) - notes_.begin();
  if (place == std::ssize(notes_)) notes_.push_back(note);
  return fmt::format("[{}]", place + 1);
}

std::string Footnotes::text() const {
  std::string lines;
  for (std::size_t i = 0; i < notes_.size(); ++i) lines += fmt::format("[{}] {}\n", i + 1, notes_[i]);
  return lines;
}

}  // namespace lexgrid
