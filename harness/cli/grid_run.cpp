#include "harness/cli/grid_run.h"

#include <algorithm>

#include "core/environment.h"
#include "core/text.h"
#include "harness/run/pass_runner.h"
#include "harness/run/provenance.h"
#include "harness/run/runner.h"
#include "harness/run/training.h"
#include "models/backend_loader.h"

namespace lexgrid {
namespace {

std::string summarize(const Plan& plan, const Schedule& schedule) {
  const StageCache cache(cache_folder());
  const std::size_t stored = schedule.finished_cells.size();
  const std::size_t blocked = schedule.blocked_cells.size();
  const auto to_compute =
      static_cast<std::size_t>(std::ranges::count_if(schedule.tasks, [&](const Schedule::Task& task) {
        return !plan.passes[task.pass].is_given && !is_cached(plan.passes[task.pass], cache);
      }));
  const auto cached = static_cast<std::size_t>(
      std::ranges::count_if(plan.passes, [&](const Pass& pass) { return is_cached(pass, cache); }));
  return fmt::format("{}: {} already stored, {} to run{}\n{}: {} cached, {} to compute",
                     counted(plan.cells.size(), "cell"), stored, plan.cells.size() - stored - blocked,
                     blocked == 0 ? "" : fmt::format(", {} that cannot run", blocked),
                     counted(static_cast<std::size_t>(std::ranges::count(plan.passes, false, &Pass::is_given)),
                             "model pass", "model passes"),
                     cached, to_compute);
}

void warn_of_problems(const Plan& plan, const Experiment& experiment, Reporter& reporter) {
  for (const std::string& problem : plan.problems) reporter.warn(problem);
  const auto has_stand_ins = [](const Cell& cell) { return !cell.labels.stand_ins.empty(); };
  if (!experiment.stand_ins.empty() && std::ranges::none_of(plan.cells, has_stand_ins)) {
    reporter.warn("the grid uses nothing that 'stand_ins' names, so none applies");
  }
}

}  // namespace

std::vector<Option> with_compute_options(std::vector<Option> own) {
  own.insert(own.end(), {{"device", "D", "cpu, cuda or cuda:N.", ComputeOptions().device},
                         {"threads", "N", "CPU threads for the model. Default: one for each core"},
                         {"batch-tokens", "N", "Tokens in one batch.", std::to_string(ComputeOptions().batch_tokens)}});
  return own;
}

Runtime make_runtime(const Arguments& arguments, Reporter& reporter) {
  const ComputeOptions options{arguments.text("device"), static_cast<int>(arguments.count("threads", 1024)),
                               arguments.count("batch-tokens")};
  if (options.device != "cpu") load_backend().check_device(options.device);
  return {options, cache_folder(), reporter};
}

Experiment load_experiment(const Arguments& arguments) {
  return load_experiment(arguments.operands.front(), arguments.texts("set"), arguments.has("stand-ins"));
}

int print_dry_run(const Experiment& experiment, const Arguments& arguments, Reporter& reporter) {
  make_runtime(arguments, reporter);  // Checks the options.
  const Plan plan = make_plan(experiment, {InputOptions::Downloads::none, arguments.count("limit")}, reporter);
  const std::filesystem::path path = arguments.text("db");
  std::set<std::string> finished;
  if (std::filesystem::exists(path) && !std::filesystem::is_empty(path)) {
    finished = RunReader(Database(path, Database::Mode::existing)).finished_keys();
  }
  const Schedule schedule = make_schedule(plan, finished);
  fmt::print("{}\n", summarize(plan, schedule));
  for (const auto& input : plan.inputs) {
    if (input->state == Input::State::not_downloaded) fmt::print("to download: {}\n", input->description);
    if (needs_training(*input)) fmt::print("to train: {}\n", input->name);
  }
  for (const std::string& problem : plan.problems) fmt::print("{}\n", problem);
  return schedule.blocked_cells.empty() ? 0 : 1;
}

GridRun::GridRun(const Experiment& experiment, const Arguments& arguments, Reporter& reporter)
    : limit_(arguments.count("limit")),
      runtime_(make_runtime(arguments, reporter)),
      database_(arguments.text("db"), Database::Mode::create) {
  RunWriter writer(database_, current_invocation(arguments.line, arguments.operands.front()), experiment.metrics);
  const Plan plan = make_plan(experiment, {InputOptions::Downloads::missing, limit_}, reporter);
  warn_of_problems(plan, experiment, reporter);
  const Schedule schedule = make_schedule(plan, reader().finished_keys());
  reporter.note(summarize(plan, schedule));

  const std::size_t superseded_before = reader().count_superseded(experiment.name);
  run_schedule(plan, schedule, writer, runtime_);
  if (const std::size_t superseded = reader().count_superseded(experiment.name); superseded > superseded_before) {
    reporter.warn(
        fmt::format("this supersedes {} of '{}' that had other contents under the same names; 'table --all' still "
                    "shows them, and another 'name:' keeps experiments apart",
                    counted(superseded - superseded_before, "earlier run"), experiment.name));
  }

  cell_places_ = plan.cell_places;
  for (const Cell& cell : plan.cells) {
    StoredRun& run = runs_.emplace_back(reader().run(cell.key));
    run.labels = cell.labels;
    run.latest = true;
  }
}

void GridRun::throw_if_any_failed() const {
  const auto failed = std::ranges::count_if(runs_, [](const StoredRun& run) { return run.error.has_value(); });
  if (failed > 0) throw Error("{} of {} failed", failed, counted(runs_.size(), "cell"));
}

}  // namespace lexgrid
