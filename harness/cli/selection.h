#pragma once

#include <vector>

#include "harness/cli/command.h"
#include "results/run_reader.h"

// What `table` and `runs` share.
namespace lexgrid {

inline std::vector<Option> selection_options() {
  return {database_option(),
          {"experiment", "NAME", "Only this experiment's runs."},
          {"all", "", "Also superseded runs: those from before a change to a dataset, a model or a pool."}};
}

inline std::vector<StoredRun> select_runs(const Database& database, const Arguments& arguments) {
  RunSelection selection{.superseded_too = arguments.has("all")};
  if (arguments.has("experiment")) selection.experiment = arguments.text("experiment");
  auto runs = RunReader(database).runs(selection);
  if (runs.empty()) throw Error("{} holds no runs", database.path().string());
  return runs;
}

}  // namespace lexgrid
