#include "harness/cli/grid_run.h"
#include "harness/present/present.h"

namespace lexgrid {
namespace {

int run(const Arguments& arguments, Reporter& reporter) {
  const Experiment experiment = load_experiment(arguments);
  if (arguments.has("dry-run")) return print_dry_run(experiment, arguments, reporter);
  const GridRun grid(experiment, arguments, reporter);
  fmt::print("\n{}", plain_tables(grid.reader(), grid.runs(), experiment.metrics));
  grid.throw_if_any_failed();
  return 0;
}

}  // namespace

Command run_command() {
  return {.name = "run",
          .operands = "FILE",
          .least_operands = 1,
          .most_operands = 1,
          .summary = "Run the grid of an experiment file, store every run and print the scores.",
          .options = with_compute_options({database_option(),
                                           set_option(),
                                           stand_ins_option(),
                                           {"limit", "N", "Use only the first N rows of each dataset."},
                                           dry_run_option()}),
          .run = run};
}

}  // namespace lexgrid
