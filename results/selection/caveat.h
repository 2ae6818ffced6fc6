#pragma once

#include <string>
#include <vector>

#include "results/store/stored_run.h"

namespace lexgrid {

/// Why a number is not a plain result. It goes wherever the number does.
struct Caveat {
  /// Such as "stand-in".
  std::string kind;
  /// A sentence.
  std::string note;
  /// The same in a few words, for a paper. Caveats that share it share one mark there. Empty where the note is brief.
  std::string brief;

  bool operator==(const Caveat&) const = default;
};

using Caveats = std::vector<Caveat>;

/// Adds those that `caveats` lacks.
void add_caveats(Caveats& caveats, const Caveats& more);

Caveats caveats_of(const StoredRun& run);

Caveat stand_in_caveat(std::string note);
Caveat bound_caveat(const std::string& oracle);
/// For a run that stands in a table because it did best there.
Caveat chosen_caveat(std::size_t chosen, std::size_t among, const std::string& metric);

/// Returns the lines that head a report on one run, with its caveats.
std::string describe_run(const StoredRun& run);

}  // namespace lexgrid
