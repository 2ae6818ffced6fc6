#include "core/text.h"
#include "harness/cli/grid_run.h"
#include "harness/cli/sweeps.h"
#include "harness/cluster/worker.h"
#include "harness/config/document.h"
#include "harness/plan/cell_record.h"
#include "harness/plan/planner.h"
#include "harness/plan/provenance.h"
#include "harness/present/present.h"
#include "harness/run/pass_runner.h"
#include "results/analysis/score_export.h"

namespace lexgrid {
namespace {

Shard parse_shard(const std::string& text) {
  const auto parts = split(text, '/');
  const std::size_t number = parse_number<std::size_t>(parts.front()).value_or(0);
  const std::size_t count = parse_number<std::uint32_t>(parts.back()).value_or(0);
  if (parts.size() != 2 || number < 1 || number > count)
    throw UsageError("--shard is I/N with I from 1 to N, as in 1/16, not '{}'", text);
  return {number - 1, count};
}

int run_shard(const Experiment& experiment, const Arguments& arguments, Reporter& reporter) {
  const Shard shard = parse_shard(arguments.text("shard"));
  if (arguments.has("dry-run")) throw UsageError("--dry-run counts the whole grid; leave out --shard");
  if (arguments.text("db") != database_option().default_value)
    throw UsageError("a shard opens no database; give --db to 'lexgrid merge'");
  const auto devices = chosen_devices(arguments);
  const Plan plan = make_plan(experiment, {InputOptions::Downloads::forbidden, arguments.count("limit")}, reporter);
  for (const std::string& problem : plan.problems) reporter.warn(problem);
  require_no_network(plan);
  const SweepFolder folder = sweep_folder(arguments, experiment.name);
  const TaskFailures failures =
      work_on(plan, shard, folder,
              request_of(plan, current_invocation(arguments.line, find_experiment(arguments.operands.front())),
                         experiment.is_whole),
              devices, reporter);
  fmt::print("the results are in {}; 'lexgrid merge' with that folder adds them to a database\n",
             proximate(folder.path()).string());
  if (!failures.empty())
    throw Error("{} failed, such as: {}", counted(failures.size(), "cell"), failures.begin()->second);
  return 0;
}

int run(const Arguments& arguments, Reporter& reporter) {
  const Experiment experiment = load_experiment(arguments);
  if (arguments.has("json") && (arguments.has("shard") || arguments.has("dry-run")))
    throw UsageError("--json prints scores, which --shard and --dry-run do not give");
  if (arguments.has("shard")) return run_shard(experiment, arguments, reporter);
  if (arguments.has("folder")) throw UsageError("--folder goes with --shard");
  if (arguments.has("dry-run")) return print_dry_run(experiment, arguments, reporter);
  const GridRun grid(experiment, arguments, reporter);
  if (arguments.has("json")) {
    fmt::print("{}", scores_as_json(grid.reader(), grid.stored_runs(), experiment.metrics));
  } else {
    fmt::print("\n{}", plain_tables(grid.reader(), grid.runs(), experiment.metrics));
  }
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
          .example = "cental/copy --set 'context=[none, copy]' --limit 50",
          .options = with_compute_options(
              {database_option(),
               set_option(),
               stand_ins_option(),
               limit_option(),
               dry_run_option(),
               {"json", "", "Print the scores as JSON, as 'lexgrid scores' does."},
               {"shard", "I/N", "Run part I of N, with no network and no database, for a later 'lexgrid merge'."},
               folder_option()}),
          .run = run};
}

}  // namespace lexgrid
