#include "harness/config/grid_size.h"

#include <algorithm>

#include "harness/config/document.h"

namespace lexgrid {
namespace {

/// A list stands for each of its items, and a mapping for each combination of its values.
double count_values(const Node& node, bool lists_are_chains = false) {
  if (node.key == "columns") return 1;
  const bool adds = node.kind == Node::Kind::list && !lists_are_chains;
  double count = adds ? 0 : 1;
  for (const Node& child : node.children) {
    const double own = count_values(child, adds && takes_chains(node.key));
    count = adds ? count + own : count * own;
  }
  return count;
}

}  // namespace

double least_cells(const Node& grid) {
  double cells = 1;
  for (const Node& axis : grid.children) {
    if (axis.key != "model" && axis.key != "context" && axis.key != "pool") cells *= count_values(axis);
  }
  const auto count = [&](const char* key, double absent) {
    return grid.find(key) == nullptr ? absent : count_values(*grid.find(key));
  };
  double sources = count("pool", 0);
  if (const Node* models = grid.find("model")) {
    // A file of lists takes no context.
    for (const Node& model : models->alternatives("model"))
      sources += model.kind == Node::Kind::mapping ? count_values(model) : count("context", 1);
  }
  return cells * sources;
}

}  // namespace lexgrid
