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

}  // namespace lexgrid
