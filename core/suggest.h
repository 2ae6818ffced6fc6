#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace lexgrid {

/// Levenshtein's distance, in bytes.
std::size_t edit_distance(std::string_view from, std::string_view to);

/// "unknown ranker 'vot'; did you mean 'vote'?", or with every choice where none is near.
std::string unknown_name(std::string_view kind, std::string_view name, const std::vector<std::string>& choices);

/// The `name` member of each item.
template <typename Items>
std::vector<std::string> names_of(const Items& items) {
  std::vector<std::string> names;
  names.reserve(items.size());
  for (const auto& item : items) names.emplace_back(item.name);
  return names;
}

}  // namespace lexgrid
