#pragma once

#include <string>
#include <vector>

#include "core/io/yaml.h"
#include "harness/config/presentation.h"

namespace lexgrid {

/// The name of the file of macros that stands beside a paper's tables, without its ending.
inline constexpr std::string_view macros_name = "lexgrid-macros";

/// What a file defines under `tables`, `plots` and `style`.
struct Paper {
  /// In the file's order, and not yet `completed`.
  std::vector<Presentation> items;
  /// The table of the file's own experiment, for a file that defines none.
  Presentation plain_table;
  /// JSON that `parse_paper` reads as the same paper.
  std::string definitions;
  Node style;

  /// A presentation of that kind, of the file's own experiment and in its style.
  Presentation plain(Presentation::Kind kind) const;
};

/// A definition that names no experiment is about the file's own, if that has a grid. Throws for any mistake in one.
Paper parse_paper(const Node& document, const std::string& experiment);

/// Where a definition names a model for which the file has a stand-in, it is made to name the stand-in.
void apply_stand_ins(Node& document);

/// From a bundle's `definitions`.
Paper stored_paper(const std::string& definitions, const std::string& file);

}  // namespace lexgrid
