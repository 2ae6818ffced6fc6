#include "harness/cluster/worker.h"

#include <numeric>

#include <unistd.h>

#include "core/environment.h"
#include "core/files.h"
#include "core/text.h"
#include "harness/cluster/sweep_state.h"
#include "harness/run/devices.h"
#include "harness/run/outcome.h"
#include "harness/run/training.h"
#include "results/run_reader.h"

namespace lexgrid {
namespace {

namespace fs = std::filesystem;

/// By key and labels, so that a run with two sets of names keeps both.
std::vector<std::size_t> unfinished(const Plan& plan, std::span<const std::size_t> cells,
                                    std::span<const fs::path> units) {
  std::multimap<std::string, Labels> finished;
  for (const fs::path& unit : units) {
    if (damage_of(unit)) continue;
    for (StoredRun& run : RunReader(Database(unit, Database::Mode::untouched)).runs()) {
      if (!run.error) finished.emplace(std::move(run.key), std::move(run.labels));
    }
  }
  std::vector<std::size_t> left;
  std::ranges::copy_if(cells, std::back_inserter(left), [&](std::size_t place) {
    const auto [first, end] = finished.equal_range(plan.cells[place].key);
    return std::none_of(first, end, [&](const auto& run) { return run.second == plan.cells[place].labels; });
  });
  return left;
}

struct CellWork {
  SweepFolder folder;
  std::string prefix;
  Invocation worker;
  Invocation asker;
  MissingPass missing_pass;
};

TaskFailures run_cells(const Plan& plan, std::span<const std::size_t> cells, const CellWork& work,
                       std::span<const ComputeOptions> devices, Reporter& reporter) {
  const std::vector<std::size_t> left = unfinished(plan, cells, work.folder.units(work.prefix));
  reporter.note(fmt::format("{}: {} done before, {} to run", counted(cells.size(), "cell"), cells.size() - left.size(),
                            left.size()));
  const Schedule schedule = make_schedule(plan, left, {});
  if (!work.missing_pass) check_precisions(plan, schedule, devices);

  const Sink units = work.folder.unit_sink(work.prefix, work.worker, work.asker, plan.metrics);
  TaskFailures failures;
  std::mutex mutex;
  const auto save = [&](std::span<const CellOutcome> outcomes) {
    units.save(outcomes);
    const std::scoped_lock lock(mutex);
    for (const CellOutcome& outcome : outcomes) {
      if (outcome.error) failures[outcome.cell.key] = *outcome.error;
    }
  };
  run_schedule_on(devices, plan, schedule, {save, units.patience}, reporter, work.missing_pass);
  return failures;
}

/// The task's places that still stand for what was submitted. The others fail.
std::vector<std::size_t> unchanged_places(const Plan& plan, const Task& task, TaskFailures& failures) {
  std::vector<std::size_t> places;
  for (std::size_t i = 0; i < task.places.size(); ++i) {
    const std::size_t place = task.places[i];
    const auto has_key = [&](const auto& items) { return place < items.size() && items[place].key == task.keys[i]; };
    if (task.kind == JobKind::passes ? has_key(plan.passes) : has_key(plan.cells)) {
      places.push_back(place);
    } else {
      failures[task.keys[i]] = plan.problems.empty()
                                   ? "its inputs, or lexgrid itself, have changed since it was submitted; submit again"
                                   : *plan.problems.begin();
    }
  }
  return places;
}

std::string why_missing(const SweepFolder& folder, const Pass& pass) {
  const SweepState state(folder, false);
  const SweepState::Holder* holder = state.holder_of(pass.key);
  if (holder == nullptr) return fmt::format("the cache has lost the pass {}; submit again", pass.label);
  return fmt::format("the pass {} failed: {} (log {})", pass.label,
                     cause_of_failure(*holder->submitted, *holder->task, pass.key),
                     holder->submitted->log(*holder->task).string());
}

/// The same for all shards of one plan, so that their cells come together as one grid.
Invocation shared_asker(const Plan& plan, const SweepFolder& folder, const Invocation& worker) {
  KeyBuilder key("shards");
  for (const Cell& cell : plan.cells) key.add(cell.key);
  const fs::path file = folder.path() / "shards" / (key.finish() + ".json");
  const fs::path own = fmt::format("{}.{}.{}", file.string(), host_name(), ::getpid());
  write_atomically(own, to_json_text(worker));
  std::error_code another_was_first;
  fs::create_hard_link(own, file, another_was_first);
  fs::remove(own);
  return fs::exists(file) ? read_invocation(file) : worker;
}

}  // namespace

TaskFailures work_on(const Submitted& submitted, const Task& task, const Invocation& worker,
                     std::span<const ComputeOptions> devices, Reporter& reporter) {
  fs::current_path(submitted.working_folder);
  const Plan plan =
      make_plan(make_experiment(submitted.source), {InputOptions::Downloads::forbidden, submitted.limit}, reporter);
  TaskFailures failures;
  const std::vector<std::size_t> places = unchanged_places(plan, task, failures);
  if (task.kind == JobKind::passes) {
    failures.merge(cache_passes_on(devices, plan, places, reporter));
  } else if (task.kind == JobKind::training) {
    Runtime runtime(devices.front(), cache_folder(), reporter);
    for (const Input* input : to_train(plan, places)) {
      const Outcome<TrainedFile> trained([&] { return ensure_trained(*input, runtime); });
      if (const auto& error = trained.error()) failures[input->digest] = *error;
    }
  } else {
    const SweepFolder folder(submitted.folder.parent_path().parent_path());
    const auto missing = [&](const Pass& pass) { return why_missing(folder, pass); };
    failures.merge(run_cells(plan, places, {folder, submitted.unit_prefix(task), worker, submitted.asker, missing},
                             devices, reporter));
  }
  return failures;
}

TaskFailures work_on(const Plan& plan, Shard shard, const SweepFolder& folder, const Invocation& worker,
                     std::span<const ComputeOptions> devices, Reporter& reporter) {
  // In the order of the grid, where the cells of one pass stand together.
  std::vector<std::size_t> cells(plan.cells.size());
  std::iota(cells.begin(), cells.end(), 0);
  return run_cells(plan, share_of(cells, shard.index, shard.count),
                   {folder, "shard-", worker, shared_asker(plan, folder, worker)}, devices, reporter);
}

}  // namespace lexgrid
