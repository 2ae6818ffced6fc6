#pragma once

#include <span>
#include <string>

#include "results/store/database.h"
#include "results/store/stored_run.h"

// Each is one transaction, and holds for the runs in all the experiments that share them.
namespace lexgrid {

void tag_runs(Database& database, std::span<const StoredRun* const> runs, const std::string& tag, bool remove);

/// An empty name takes the run's away.
void rename_run(Database& database, const StoredRun& run, const std::string& name);

/// Also removes the passes, datasets, settings and features that no other run has.
void delete_runs(Database& database, std::span<const StoredRun* const> runs);

/// Throws for a name that could not be typed or told from an id, and for one that another run on the data has.
void check_run_name(const std::string& name, const std::string& key, const std::string& dataset_digest,
                    std::span<const StoredRun> runs);

/// Throws unless it is one word.
void check_tag(const std::string& tag);

}  // namespace lexgrid
