#pragma once

#include <vector>

#include "harness/cli/compute_options.h"
#include "harness/plan/plan.h"
#include "results/store/run_reader.h"
#include "results/store/run_writer.h"

// What the commands that run models share.
namespace lexgrid {

/// The first operand, with `--set` and `--stand-ins`.
ExperimentSource load_source(const Arguments& arguments);
inline Experiment load_experiment(const Arguments& arguments) {
  return make_experiment(load_source(arguments));
}

/// Records that these cells of the plan are answered by runs that had finished before.
void record_reuse(const Plan& plan, std::span<const std::size_t> cells, RunWriter& writer);

/// Prints what a run would do, and returns the exit status.
int print_dry_run(const Experiment& experiment, const Arguments& arguments, Reporter& reporter);

/// A grid that has been run to its end and stored.
class GridRun {
 public:
  GridRun(const Experiment& experiment, const Arguments& arguments, Reporter& reporter);

  RunReader reader() const { return RunReader(database_); }
  /// Returns one run for each distinct cell, under the names that this experiment gives it.
  const std::vector<StoredRun>& runs() const { return runs_; }
  /// Returns the same runs as the database has them, each with the number of its cell.
  std::vector<StoredRun> stored_runs() const;
  /// Returns the run of the cell at this place among the experiment's.
  const StoredRun& run_of(std::size_t cell) const { return runs_.at(cell_places_.at(cell)); }
  void throw_if_any_failed() const;

 private:
  // The options come first, so that a mistake in them creates no database.
  std::size_t limit_;
  std::vector<ComputeOptions> devices_;
  Database database_;
  std::vector<StoredRun> runs_;
  std::vector<std::size_t> cell_places_;
};

}  // namespace lexgrid
