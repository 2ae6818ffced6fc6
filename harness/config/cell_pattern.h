#pragma once

#include <map>
#include <set>
#include <string>
#include <vector>

#include "core/io/yaml.h"
#include "harness/config/cell_spec.h"

namespace lexgrid {

/// The cells that have, on each axis that it names, one of its values. Values are written as in the grid.
class CellPattern {
 public:
  /// `what` names the mapping in messages.
  CellPattern(const Node& mapping, const std::string& what);

  bool matches(const CellSpec& cell) const;
  /// Throws for a value of this axis that no cell has, since it is most likely misspelt.
  void require_in_grid(const Node& axis, const std::vector<CellSpec>& cells) const;

 private:
  std::string what_;
  std::map<std::string, std::set<std::string>> labels_;
};

}  // namespace lexgrid
