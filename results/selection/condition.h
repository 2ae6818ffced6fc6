#pragma once

#include <span>
#include <string>
#include <vector>

#include "results/selection/fields.h"

namespace lexgrid {

/// Holds for a run whose field has one of the values, in which `*` stands for any text.
struct Condition {
  Field field;
  std::vector<std::string> values;
  bool negated = false;
  /// It comes from the definition of a table or a plot.
  bool is_defined = false;
  /// Nobody wrote it: it keeps a file's definitions to the file's own experiment.
  bool is_implied = false;

  /// `FIELD=VALUE` or `FIELD!=VALUE`.
  static Condition parse(std::string_view text);
  bool holds_for(const StoredRun& run) const;
  std::string text() const;
  /// Throws for a value that none of the runs has, since a misspelt one would leave a wrong table.
  void require_values(std::span<const StoredRun> runs) const;
};

}  // namespace lexgrid
