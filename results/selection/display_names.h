#pragma once

#include <map>
#include <memory>
#include <set>
#include <span>
#include <string>
#include <vector>

#include "results/selection/short_names.h"

namespace lexgrid {

/// What the user wants to read in the place of a value, a field or a metric.
struct DisplayNames {
  std::map<std::string, std::string> names;
  /// Where it is set, it collects every text that is looked up, for `unmatched`.
  std::shared_ptr<std::set<std::string>> looked_up;
  /// Those that a file gives all its tables and plots. They hold where `names` has none.
  std::shared_ptr<const DisplayNames> shared;
  /// Where it is set, whatever the user has not named is written as in a paper.
  std::shared_ptr<ShortNames> short_names;

  /// Null where the text has no display name.
  const std::string* find(const std::string& text) const;
  /// Its display name, else the text itself.
  std::string of(const std::string& text) const;
  /// The run's value as `value_of` gives it. A display name may be for that, for its label, or for a component's name.
  std::string of(const StoredRun& run, const Field& field, std::span<const Field> apart) const;
  /// As `of`, for one of lexgrid's own words at the head of a column or a row.
  std::string heading(const std::string& word) const;
  std::string heading(const Field& field) const;

  /// By text, a message with a suggestion for each of `names` that nothing has looked up.
  std::map<std::string, std::string> unmatched() const;
};

}  // namespace lexgrid
