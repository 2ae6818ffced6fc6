#pragma once

#include <string>
#include <vector>

#include "results/selection/leaderboard.h"
#include "results/store/gated_gold.h"
#include "results/tables/table_spec.h"

namespace lexgrid {

inline constexpr std::size_t max_report_runs = 2000;

/// One HTML page that needs no network. For each dataset it has the spec's table, the plots and every instance.
/// A plot that the runs do not allow is left out, with the reason. So are the instances of gated gold.
std::string make_report(const RunReader& reader, const std::vector<StoredRun>& runs, const TableSpec& spec,
                        const Leaderboards& leaderboards, GatedGold gated_gold = GatedGold::withheld);

}  // namespace lexgrid
