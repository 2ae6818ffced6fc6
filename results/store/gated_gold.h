#pragma once

#include <cstdint>
#include <set>
#include <span>

#include "results/store/run_reader.h"

// MLSP's test gold is given on the promise not to republish it, so nothing that is made to be shared holds it unasked.
// A prediction with its mark tells a gold word too, and a prediction may be a copy of the gold. So of a run on that
// gold only the mean scores are shared.
namespace lexgrid {

enum class GatedGold { withheld, included };

/// Whether it has gold, and any of its rows is one whose gold is gated.
bool has_gated_gold(const Dataset& dataset);

/// The runs that hold gated gold, by their StoredRun::result.
struct GatedRuns {
  /// Those that are scored on it.
  std::set<std::int64_t> scored;
  /// Those on other data whose prompts may show it as worked examples.
  std::set<std::int64_t> prompted;
};

GatedRuns find_gated_runs(const RunReader& reader, std::span<const StoredRun> runs);

}  // namespace lexgrid
