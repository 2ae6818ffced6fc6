#pragma once

#include <functional>
#include <string>

#include "results/store/run_reader.h"

namespace lexgrid {

/// Gives `write` the lines of a CSV table with a row for each word that the run's last ranker scored: its instance, its
/// gold votes and its features. An instance's words are in the order of their bytes. Throws where the run has no
/// features. The votes are empty where the dataset, which is the run's, has no gold.
void export_features(const RunReader& reader, const StoredRun& run, const Dataset& dataset,
                     const std::function<void(const std::string&)>& write);

}  // namespace lexgrid
