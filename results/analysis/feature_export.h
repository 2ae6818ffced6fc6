#pragma once

#include <functional>
#include <string>

#include "results/store/gated_gold.h"

namespace lexgrid {

/// Gives `write` the lines of a CSV table with a row for each word that the run's last ranker scored: its instance, its
/// gold votes and its features. An instance's words are in the order of their bytes. Throws where the run has no
/// features. The votes are empty for gold that is withheld.
void export_features(const RunReader& reader, const StoredRun& run,
                     const std::function<void(const std::string&)>& write, GatedGold gated_gold);

}  // namespace lexgrid
