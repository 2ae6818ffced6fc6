#include "harness/config/exclusions.h"

#include <algorithm>

#include "harness/config/cell_pattern.h"
#include "harness/config/document.h"

namespace lexgrid {
namespace {

bool is_overridden(const Node& document, const std::string& axis) {
  const Node* grid = document.find("grid");
  return is_setting(document.find("paired")) || (grid != nullptr && is_setting(grid->find(axis)));
}

}  // namespace

void apply_exclusions(const Node& exclude, const Node& document, std::vector<CellSpec>& cells) {
  std::vector<CellPattern> patterns;
  for (const Node& entry : exclude.children) {
    const CellPattern& pattern = patterns.emplace_back(entry, "exclusion");
    for (const Node& axis : entry.children) {
      if (is_setting(&axis) || !is_overridden(document, axis.key)) pattern.require_in_grid(axis, cells);
    }
  }
  std::erase_if(cells, [&](const CellSpec& cell) {
    return std::ranges::any_of(patterns, [&](const CellPattern& pattern) { return pattern.matches(cell); });
  });
}

}  // namespace lexgrid
