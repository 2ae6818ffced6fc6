#include "harness/config/paired_grids.h"

#include <algorithm>

#include "harness/config/grid_size.h"
#include "harness/config/keys.h"
#include "harness/config/sweep.h"

namespace lexgrid {
namespace {

/// An entry that names models or pools says where all its candidates come from, so it inherits neither.
Node with_pair(Node grid, const Node& pair) {
  const auto axes = pair.entries("an entry of paired", axis_keys().names);
  if (pair.find("model") != nullptr || pair.find("pool") != nullptr) {
    grid.erase("model");
    grid.erase("pool");
  }
  for (const Node& axis : axes) grid[axis.key] = axis;
  grid.location = pair.location;
  return grid;
}

/// Throws for an axis of `written` that none of the grids made from it has.
void require_used(const Node& written, std::span<const Node> grids) {
  for (const Node& axis : written.children) {
    if (std::ranges::any_of(grids, [&](const Node& grid) { return grid.find(axis.key) != nullptr; })) continue;
    throw Error(axis.location, "'{}' has no effect here, since {}", axis.key,
                axis.key == "context" ? "a pool's members name their own contexts"
                                      : "each entry of paired names its own models or pools");
  }
}

}  // namespace

std::vector<Node> paired_grids(Node document) {
  Node grid = document.find("grid") != nullptr ? std::move(document["grid"]) : Node{.location = document.location};
  const Node* paired = document.find("paired");
  const auto pairs = paired != nullptr ? paired->alternatives("paired") : std::span<const Node>();

  std::vector<Node> grids;
  double cells = 0;
  for (const Node& pair : pairs) {
    cells += least_cells(grids.emplace_back(with_pair(grid, pair)));
    check_grid_size(cells, pair.location);
  }
  // A search comes here for every trial, and most grids have nothing to combine or to check.
  if (grids.empty() && grid.find("pool") == nullptr) {
    grids.push_back(std::move(grid));
    return grids;
  }
  if (grids.empty()) grids.push_back(grid);
  for (Node& own : grids) {
    if (own.find("pool") != nullptr && own.find("model") == nullptr) own.erase("context");
  }
  require_used(grid, grids);
  for (std::size_t i = 0; i < pairs.size(); ++i) require_used(pairs[i], {&grids[i], 1});
  return grids;
}

}  // namespace lexgrid
