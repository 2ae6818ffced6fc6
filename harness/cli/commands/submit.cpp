#include <random>

#include <fmt/ranges.h>

#include "core/text.h"
#include "harness/cli/database_file.h"
#include "harness/cli/grid_run.h"
#include "harness/cli/superseding_watch.h"
#include "harness/cli/sweeps.h"
#include "harness/cluster/jobs.h"
#include "harness/cluster/tasks.h"
#include "harness/plan/cell_record.h"
#include "harness/plan/planner.h"
#include "harness/plan/provenance.h"
#include "harness/run/pass_runner.h"
#include "models/backend_loader.h"
#include "results/store/lease.h"

namespace lexgrid {
namespace {

namespace fs = std::filesystem;

void check_plan(const Plan& plan, const SlurmSettings& settings) {
  if (!plan.problems.empty()) throw Error("nothing was submitted:\n{}", fmt::join(plan.problems, "\n"));
  require_no_network(plan);
  check_cluster_precisions(plan, settings);
}

Submitted freeze(const Arguments& arguments, const ExperimentSource& source, const SlurmSettings& settings,
                 const Plan& plan) {
  Submitted submitted{.token = fmt::format("{:08x}", std::random_device{}()),
                      .source = source,
                      .working_folder = fs::current_path(),
                      .database = fs::absolute(arguments.text("db")),
                      .limit = arguments.count("limit"),
                      .asker = current_invocation(arguments.line, source.path)};
  const auto& options = settings.networks.options;
  if (options.contains("clusters")) submitted.clusters = options.at("clusters");
  constexpr std::size_t usual_array_size = 1001;
  submitted.array_size =
      arguments.has("dry-run") && !has_slurm() ? usual_array_size : max_array_size(submitted.clusters);
  submitted.keys.reserve(plan.cells.size());
  for (const Cell& cell : plan.cells) submitted.keys.push_back(cell.key);
  return submitted;
}

/// Gives the submission its folder and its tasks. Returns the cells that are finished.
std::vector<std::size_t> fill_holes(Submitted& submitted, const Plan& plan, const SlurmSettings& settings,
                                    const SweepFolder& folder, const SweepState& state, Reporter& reporter) {
  const std::set<std::string> finished = state.finished_keys(submitted.database);
  std::vector<std::size_t> unqueued;
  for (std::size_t place = 0; place < plan.cells.size(); ++place) {
    if (finished.contains(plan.cells[place].key) || !state.is_queued(plan.cells[place].key)) unqueued.push_back(place);
  }
  const Schedule schedule = make_schedule(plan, unqueued, finished);
  submitted.folder = folder.next_submission();
  submitted.tasks = make_tasks(plan, schedule, settings, state);
  reporter.note(fmt::format("{}: {} done, {} still queued, {} to queue", counted(plan.cells.size(), "cell"),
                            schedule.finished_cells.size(), plan.cells.size() - unqueued.size(),
                            unqueued.size() - schedule.finished_cells.size()));
  return schedule.finished_cells;
}

int submit(const Arguments& arguments, Reporter& reporter) {
  const ExperimentSource source = load_source(arguments);
  const Experiment experiment = make_experiment(source);
  const SlurmSettings& settings = experiment.slurm;
  const SweepFolder folder = sweep_folder(arguments, experiment.name);
  const bool dry = arguments.has("dry-run");
  if (!dry && settings.device.starts_with("cuda") && load_backend().version().find("CUDA") == std::string::npos)
    throw Error("the sweep asks for GPUs, but this lexgrid was built without CUDA; build it with 'make DEVICE=cuda'");
  using enum InputOptions::Downloads;
  const Plan plan = make_plan(experiment, {dry ? none : missing, arguments.count("limit")}, reporter);
  check_plan(plan, settings);
  Submitted submitted = freeze(arguments, source, settings, plan);
  if (dry) {
    fill_holes(submitted, plan, settings, folder, SweepState(folder, has_slurm()), reporter);
    fmt::print("{}", describe_jobs(submitted, settings));
    return 0;
  }

  // Held to the end, so that two of these commands at once queue nothing twice.
  const Lease lease(submitted.database);
  Database database = create_database(arguments, reporter);
  const SweepState state(folder);
  if (!state.submissions().empty() &&
      fs::weakly_canonical(state.submissions().front().database) != fs::weakly_canonical(submitted.database))
    throw Error("{} holds a sweep for the database {}; name another folder with --folder",
                fs::proximate(folder.path()).string(), state.submissions().front().database.string());
  folder.merge_into(database, reporter);
  std::vector<std::size_t> finished = fill_holes(submitted, plan, settings, folder, state, reporter);
  folder.merge_into(database, reporter);  // Those that have finished meanwhile.

  const bool uses_networks = !submitted.tasks.empty() && runs_networks(submitted.tasks.front().kind);
  if (uses_networks && !settings.device.starts_with("cuda"))
    reporter.note("the models will run on CPUs; 'gpus: 1' under 'slurm:' asks for GPUs");
  queue_jobs(submitted, settings, state, reporter);
  // Only now, since a refusal must supersede nothing. The lease keeps the sweep's merge waiting until then.
  const SupersedingWatch watch{RunReader(database)};
  record_request(database, request_of(plan, submitted.asker, experiment.is_whole));
  RunWriter writer(database, submitted.asker, experiment.metrics);
  record_reuse(plan, finished, writer);
  watch.report(reporter);
  fmt::print("the sweep is in {}; 'lexgrid status' with that folder follows it\n",
             fs::proximate(folder.path()).string());
  return 0;
}

}  // namespace

Command submit_command() {
  return {.name = "submit",
          .operands = "FILE",
          .least_operands = 1,
          .most_operands = 1,
          .summary = "Queue a grid on Slurm. Cells that are done or already queued are left out.",
          .example = "sweep.yaml --dry-run",
          .options = {database_option(),
                      set_option(),
                      stand_ins_option(),
                      limit_option(),
                      folder_option(),
                      {"dry-run", "", "Print the scripts and the sbatch commands. Download and queue nothing."}},
          .run = submit};
}

}  // namespace lexgrid
