#include "harness/cli/grid_run.h"

#include <algorithm>
#include <map>
#include <utility>

#include "core/io/environment.h"
#include "core/text.h"
#include "harness/cli/database_file.h"
#include "harness/cli/superseding_watch.h"
#include "harness/config/cell_settings.h"
#include "harness/config/document.h"
#include "harness/plan/cell_record.h"
#include "harness/plan/planner.h"
#include "harness/plan/provenance.h"
#include "harness/run/devices.h"
#include "harness/run/pass_runner.h"
#include "harness/run/training.h"
#include "results/selection/component_names.h"

namespace lexgrid {
namespace {

std::string summarize(const Plan& plan, const Schedule& schedule) {
  const StageCache cache(cache_folder());
  const std::size_t stored = schedule.finished_cells.size();
  const std::size_t blocked = schedule.blocked_cells.size();
  const std::size_t to_compute = passes_to_compute(plan, schedule).size();
  const auto cached = static_cast<std::size_t>(
      std::ranges::count_if(plan.passes, [&](const Pass& pass) { return is_cached(pass, cache); }));
  return fmt::format("{}: {} already stored, {} to run{}\n{}: {} cached, {} to compute",
                     counted(plan.cells.size(), "cell"), stored, plan.cells.size() - stored - blocked,
                     blocked == 0 ? "" : fmt::format(", {} that cannot run", blocked),
                     counted(static_cast<std::size_t>(std::ranges::count(plan.passes, true, &Pass::is_computed)),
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

/// Whether a cell has a Python function without a version. Such a cell always supersedes its last run,
/// so a warning about that would tell the user nothing.
bool always_runs_anew(const Plan& plan) {
  const auto has_versions = [](const Step* step) {
    return std::ranges::all_of(functions_of(*step), &CallerFunction::is_cached);
  };
  return !std::ranges::all_of(
      plan.cells, [&](const Cell& cell) { return std::ranges::all_of(steps_of(plan, cell), has_versions); });
}

}  // namespace

ExperimentSource load_source(const Arguments& arguments) {
  const auto path = find_experiment(arguments.operands.front());
  return {path, load_document(path, arguments.texts("set")), arguments.has("set"), arguments.has("stand-ins")};
}

void record_reuse(const Plan& plan, std::span<const std::size_t> cells, RunWriter& writer) {
  constexpr std::size_t batch = 1000;
  std::vector<CellRecord> records;
  for (const std::size_t place : cells) {
    records.push_back(record_of(plan, place));
    if (records.size() == batch || place == cells.back()) writer.reuse(std::exchange(records, {}));
  }
}

int print_dry_run(const Experiment& experiment, const Arguments& arguments, Reporter& reporter) {
  const auto devices = chosen_devices(arguments);
  const Plan plan = make_plan(experiment, {InputOptions::Downloads::none, arguments.count("limit")}, reporter);
  const std::filesystem::path path = arguments.text("db");
  std::set<std::string> finished;
  if (std::filesystem::exists(path) && !std::filesystem::is_empty(path)) {
    finished = RunReader(Database(path, Database::Mode::existing)).finished_keys();
  }
  const Schedule schedule = make_schedule(plan, finished);
  check_precisions(plan, schedule, devices);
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
      devices_(chosen_devices(arguments)),
      database_(create_database(arguments, reporter)) {
  const Invocation asker = current_invocation(arguments.line, find_experiment(arguments.operands.front()));
  const Plan plan = make_plan(experiment, {InputOptions::Downloads::missing, limit_}, reporter);
  warn_of_problems(plan, experiment, reporter);
  const Schedule schedule = make_schedule(plan, reader().finished_keys());
  check_precisions(plan, schedule, devices_);
  reporter.note(summarize(plan, schedule));

  const SupersedingWatch watch(reader());
  record_request(database_, request_of(plan, asker, experiment.is_whole));
  RunWriter writer(database_, asker, experiment.metrics);
  record_reuse(plan, schedule.finished_cells, writer);
  std::mutex writing;
  const auto save = [&](std::span<const CellOutcome> outcomes) {
    const std::scoped_lock lock(writing);
    writer.save(outcomes);
  };
  run_schedule_on(devices_, plan, schedule, {save}, reporter);
  if (!always_runs_anew(plan)) watch.report(reporter);

  cell_places_ = plan.cell_places;
  for (const Cell& cell : plan.cells) {
    StoredRun& run = runs_.emplace_back(reader().run(cell.key));
    run.labels = cell.labels;
    run.settings = cell_settings(cell.spec, plan.stand_ins);
    run.latest = true;
  }
}

std::vector<StoredRun> GridRun::stored_runs() const {
  const std::vector<StoredRun> all = reader().runs();
  std::multimap<std::string_view, const StoredRun*> by_key;
  for (const StoredRun& run : all) by_key.emplace(run.key, &run);
  std::vector<StoredRun> stored;
  for (const StoredRun& run : runs_) {
    for (auto [same, end] = by_key.equal_range(run.key); same != end; ++same) {
      if (same->second->labels == run.labels) stored.push_back(*same->second);
    }
  }
  name_data(stored);
  tell_names_apart(stored);
  return stored;
}

void GridRun::throw_if_any_failed() const {
  const auto failed = std::ranges::count_if(runs_, [](const StoredRun& run) { return run.error.has_value(); });
  if (failed > 0) throw Error("{} of {} failed", failed, counted(runs_.size(), "cell"));
}

}  // namespace lexgrid
