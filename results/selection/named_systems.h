#pragma once

#include <span>
#include <string>
#include <vector>

#include "results/selection/system.h"

namespace lexgrid {

/// A user's own row of a table, or series of a plot.
struct NamedSystem {
  std::string name;
  /// Empty for none.
  std::string group;
  /// What `match_runs` takes. It may fit a run on each dataset, and in each column.
  std::string reference;
  std::string oracle = no_oracle;

  /// `text` is a reference, among whose conditions `oracle=NAME` asks for that bound.
  static NamedSystem parse(std::string name, std::string_view text);
};

/// Drops the runs that none of `named` describes. Throws for one of them that describes no run.
void keep_named_runs(std::vector<StoredRun>& runs, std::span<const NamedSystem> named);

/// Returns the systems that each of `named` describes, under its name and in its order.
std::vector<ScoredSystem> make_named_systems(std::span<const StoredRun> runs, std::span<const NamedSystem> named,
                                             bool over_seeds);

/// The system that has this name, else the one whose runs `reference` describes. Returns null for none, and throws for
/// several. They are on one dataset.
const ScoredSystem* find_system(std::span<const ScoredSystem* const> systems, const std::string& reference);

}  // namespace lexgrid
