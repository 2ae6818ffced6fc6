#pragma once

#include <map>
#include <span>
#include <string>
#include <vector>

#include "core/reporter.h"
#include "results/store/stored_run.h"

namespace lexgrid {

/// The TSAR-2022 organisers' results on one test set.
struct Leaderboard {
  /// Quoted runs, best first.
  std::vector<StoredRun> entries;

  /// One more than the entries with a higher ACC@1. The score is floored, as theirs are.
  std::size_t rank_of(double accuracy) const;
};

/// By the digest of their data.
using Leaderboards = std::map<std::string, Leaderboard>;

/// Those of the whole test sets that any of the runs is on, which are known by their contents. The extended ones have
/// 51 metrics, and the official ones ten. Downloads what is missing.
Leaderboards load_leaderboards(std::span<const StoredRun> runs, bool extended, Reporter& reporter);

}  // namespace lexgrid
