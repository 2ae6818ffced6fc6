#pragma once

#include <filesystem>
#include <span>
#include <vector>

#include "results/selection/leaderboard.h"

namespace lexgrid {

/// Returns one run for each dataset that is a whole test set of MLSP 2024, unless it is scored by another rule.
std::vector<const StoredRun*> runs_on_mlsp_test_sets(const RunReader& reader, std::span<const StoredRun> runs);

/// The organisers published their results as the stored output of a Jupyter notebook. Returns the leaderboard for the
/// data of each of the runs, and the pooled one, "All", where there is one run in each of the ten languages.
Leaderboards read_mlsp_leaderboards(const std::filesystem::path& notebook, std::span<const StoredRun* const> runs);

}  // namespace lexgrid
