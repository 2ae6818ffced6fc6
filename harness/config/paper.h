#pragma once

#include <string>
#include <vector>

#include "core/io/yaml.h"
#include "harness/config/presentation.h"

namespace lexgrid {

/// What a file defines under `tables` and `plots`.
struct Paper {
  /// In the file's order, and not yet `completed`.
  std::vector<Presentation> items;
  /// The table of the file's own experiment, for a file that defines none.
  Presentation plain_table;
  /// JSON that `parse_paper` reads as the same paper.
  std::string definitions;
};

/// A definition that names no experiment is about the file's own, if that has a grid. Throws for any mistake in one.
Paper parse_paper(const Node& document, const std::string& experiment);

/// From a bundle's `definitions`.
Paper stored_paper(const std::string& definitions, const std::string& file);

}  // namespace lexgrid
