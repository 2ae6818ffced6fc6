#pragma once

#include <map>
#include <set>
#include <span>
#include <string>
#include <vector>

#include "core/reporter.h"
#include "results/store/run_reader.h"

namespace lexgrid {

/// The organisers' results on one test set, or on all of a task's test sets pooled.
struct Leaderboard {
  /// Such as "TSAR-2022".
  std::string task;
  /// The one by which the organisers rank.
  std::string metric;
  /// A sentence on why our scores may not be comparable, if there is a reason.
  std::string warning;
  /// Quoted runs, best first.
  std::vector<StoredRun> entries;
  /// For a pooled leaderboard, the digests of its test sets.
  std::set<std::string> parts;

  /// One more than the entries with a higher score. The score is floored, as theirs are.
  std::size_t rank_of(double score) const;
  /// Null where no entry has that name.
  const StoredRun* entry_named(const std::string& name) const;
};

/// By the digest of their data, and under `pooled_leaderboard`.
using Leaderboards = std::map<std::string, Leaderboard>;
inline constexpr const char* pooled_leaderboard = "";

/// Those of the whole test sets that any of the runs is on, which are known by their contents. TSAR's extended ones
/// have 51 metrics, and all others ten. Downloads what is missing.
Leaderboards load_leaderboards(const RunReader& reader, std::span<const StoredRun> runs, bool extended,
                               Reporter& reporter);

/// Returns a quoted run without a name or scores, on the data of `own`.
StoredRun blank_entry(const std::string& task, const StoredRun& own);

}  // namespace lexgrid
