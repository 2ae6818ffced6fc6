#include <algorithm>

#include "core/environment.h"
#include "core/text.h"
#include "harness/cli/command.h"
#include "harness/run/provenance.h"
#include "harness/run/runner.h"
#include "models/backend_loader.h"
#include "results/score_table.h"

namespace lexgrid {
namespace {

ComputeOptions compute_options(const Arguments& arguments) {
  ComputeOptions options{arguments.text("device"), static_cast<int>(arguments.count("threads", 1024)),
                         arguments.count("batch-tokens")};
  if (options.device != "cpu") load_backend().check_device(options.device);
  return options;
}

std::string summarize(const Plan& plan, const Schedule& schedule, const StageCache& cache) {
  const std::size_t stored = schedule.finished_cells.size();
  const std::size_t blocked = schedule.blocked_cells.size();
  const auto to_compute = static_cast<std::size_t>(std::ranges::count_if(
      schedule.tasks, [&](const Schedule::Task& task) { return !is_cached(plan.passes[task.pass], cache); }));
  const auto cached = static_cast<std::size_t>(
      std::ranges::count_if(plan.passes, [&](const Pass& pass) { return is_cached(pass, cache); }));
  return fmt::format("{}: {} already stored, {} to run{}\n{}: {} cached, {} to compute",
                     counted(plan.cells.size(), "cell"), stored, plan.cells.size() - stored - blocked,
                     blocked == 0 ? "" : fmt::format(", {} that cannot run", blocked),
                     counted(plan.passes.size(), "model pass", "model passes"), cached, to_compute);
}

int dry_run(const Plan& plan, const std::filesystem::path& database_path, const StageCache& cache) {
  std::set<std::string> finished;
  if (std::filesystem::exists(database_path) && !std::filesystem::is_empty(database_path)) {
    finished = RunReader(Database(database_path, Database::Mode::existing)).finished_keys();
  }
  const Schedule schedule = make_schedule(plan, finished);
  fmt::print("{}\n", summarize(plan, schedule, cache));
  for (const auto& input : plan.inputs) {
    if (input->state == Input::State::not_downloaded) fmt::print("to download: {}\n", input->description);
  }
  for (const std::string& problem : plan.problems) fmt::print("{}\n", problem);
  return schedule.blocked_cells.empty() ? 0 : 1;
}

int run(const Arguments& arguments, Reporter& reporter) {
  const std::filesystem::path file = arguments.operands.front();
  const Experiment experiment = load_experiment(file, arguments.texts("set"));
  const ComputeOptions options = compute_options(arguments);
  const std::size_t limit = arguments.count("limit");
  const StageCache cache(cache_folder());
  if (arguments.has("dry-run")) {
    return dry_run(make_plan(experiment, {InputOptions::Downloads::none, limit}, reporter), arguments.text("db"),
                   cache);
  }

  Database database(arguments.text("db"), Database::Mode::create);
  RunWriter writer(database, current_invocation(arguments.line, file), experiment.metrics);
  const RunReader reader(database);
  const Plan plan = make_plan(experiment, {InputOptions::Downloads::missing, limit}, reporter);
  for (const std::string& problem : plan.problems) reporter.warn(problem);
  const Schedule schedule = make_schedule(plan, reader.finished_keys());
  reporter.note(summarize(plan, schedule, cache));
  PassRunner passes(cache, options, reporter);
  const std::size_t superseded_before = reader.count_superseded(experiment.name);
  run_schedule(plan, schedule, passes, writer, reporter);
  if (const std::size_t superseded = reader.count_superseded(experiment.name); superseded > superseded_before) {
    reporter.warn(
        fmt::format("this supersedes {} of '{}' that had other contents under the same names; 'table --all' still "
                    "shows them, and another 'name:' keeps experiments apart",
                    counted(superseded - superseded_before, "earlier run"), experiment.name));
  }

  std::vector<StoredRun> runs;
  runs.reserve(plan.cells.size());
  for (const Cell& cell : plan.cells) {
    runs.push_back(reader.run(cell.key));
    runs.back().labels = cell.labels;
    runs.back().latest = true;
  }
  fmt::print("\n{}", format_score_table(reader, runs, plan.metrics, TableContents::scores));
  const auto failed = std::ranges::count_if(runs, [](const StoredRun& stored) { return stored.error.has_value(); });
  if (failed > 0) throw Error("{} of {} failed", failed, counted(runs.size(), "cell"));
  return 0;
}

}  // namespace

Command run_command() {
  return {.name = "run",
          .operands = "FILE",
          .least_operands = 1,
          .most_operands = 1,
          .summary = "Run the grid of an experiment file, store every run and print the scores.",
          .options = {database_option(),
                      set_option(),
                      {"limit", "N", "Use only the first N rows of each dataset."},
                      {"device", "D", "cpu, cuda or cuda:N.", ComputeOptions().device},
                      {"threads", "N", "CPU threads for the model. Default: one for each core"},
                      {"batch-tokens", "N", "Tokens in one batch.", std::to_string(ComputeOptions().batch_tokens)},
                      {"dry-run", "", "Count the work and list what is missing. Download and run nothing."}},
          .run = run};
}

}  // namespace lexgrid
