#include "core/suggest.h"

#include <algorithm>
#include <numeric>
#include <utility>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "core/text.h"

namespace lexgrid {
std::size_t edit_distance(std::string_view from, std::string_view to) {
  std::vector<std::size_t> row(to.size() + 1);
  std::iota(row.begin(), row.end(), 0);
  for (const char letter : from) {
    std::size_t diagonal = row[0]++;
    for (std::size_t i = 1; i < row.size(); ++i) {
      const std::size_t replaced = diagonal + (letter == to[i - 1] ? 0 : 1);
      diagonal = std::exchange(row[i], std::min({replaced, row[i] + 1, row[i - 1] + 1}));
    }
  }
  return row.back();
}

std::string unknown_name(std::string_view kind, std::string_view name, const std::vector<std::string>& choices) {
  const std::string shown = abbreviate(name, 100);
  const std::string unknown = fmt::format("unknown {} '{}'", kind, shown);
  if (choices.empty()) return unknown + "; there are none";

  const auto distance = [typed = lowercase(shown)](const std::string& choice) {
    return edit_distance(typed, lowercase(choice));
  };
  const auto nearest = std::ranges::min_element(choices, {}, distance);
  if (distance(*nearest) <= std::max<std::size_t>(2, shown.size() / 3)) {
    return fmt::format("{}; did you mean '{}'?", unknown, *nearest);
  }
  return fmt::format("{}; choose from {}", unknown, fmt::join(choices, ", "));
}

}  // namespace lexgrid
