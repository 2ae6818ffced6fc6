#include "harness/cluster/worker.h"

#include <numeric>

#include <unistd.h>

#include "core/io/environment.h"
#include "core/io/files.h"
#include "core/text.h"
#include "harness/cluster/sweep_state.h"
#include "harness/plan/cell_record.h"
#include "harness/plan/planner.h"
#include "harness/run/devices.h"
#include "harness/run/outcome.h"
#include "harness/run/training.h"
#include "results/store/run_reader.h"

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

/// The shards of one plan, from when it was last taken up. Their cells come together as one grid.
struct Round {
  std::string prefix;
  Invocation asker;
};

/// A shard that finds all its `own` cells done in the last round is asking for them again, and opens the next.
Round join_round(const Plan& plan, std::span<const std::size_t> own_cells, const SweepFolder& folder,
                 const Request& request) {
  KeyBuilder builder(request.is_whole ? "shards" : "shards with settings");
  std::string keys;
  for (const Cell& cell : plan.cells) {
    const Labels& labels = cell.labels;
    builder.add(labels.dataset)
        .add(labels.model)
        .add(labels.context)
        .add(labels.filter)
        .add(labels.ranker)
        .add(labels.post_filter);
    builder.add(cell.key).add(cell.chosen_on_its_data ? "chosen" : "");
    keys += cell.key + '\n';
  }
  for (const Metric& metric : plan.metrics) builder.add(metric.name);
  const std::string key = builder.finish();
  const fs::path rounds = folder.path() / "shards";
  create_folder(rounds);
  std::size_t number = folder.last_round();
  const auto prefix = [&] { return fmt::format("shard-{}-", number); };
  if (!own_cells.empty() && unfinished(plan, own_cells, folder.units(prefix())).empty()) ++number;
  const auto file_of = [&] { return rounds / std::to_string(number) / (key + ".json"); };

  // Renaming a folder onto one that is not empty fails, so the first shard opens the round and the others find it.
  const fs::path own = rounds / fmt::format("{}.{}", host_name(), ::getpid());
  write_atomically(own / (key + ".json"), to_json_text(request.asker));
  write_atomically(own / round_request_file, to_json_text(request));
  write_atomically(own / round_keys_file, keys);
  for (;; ++number) {
    std::error_code taken;
    fs::rename(own, file_of().parent_path(), taken);
    if (fs::exists(file_of())) break;
    if (!fs::exists(file_of().parent_path())) throw Error("cannot write in {}: {}", rounds.string(), taken.message());
  }
  fs::remove_all(own);
  return {prefix(), read_invocation(file_of())};
}

/// Copies into this round the units of earlier ones that have some of these cells. The copies say that the cells have
/// been asked for again, so that undoing an edit makes the earlier runs the latest once more.
void carry_over(const Plan& plan, std::span<const std::size_t> cells, const CellWork& work) {
  std::vector<std::size_t> all(plan.cells.size());
  std::iota(all.begin(), all.end(), 0);
  std::vector<std::size_t> wanted = unfinished(plan, cells, work.folder.units(work.prefix));
  for (const fs::path& earlier : work.folder.units("shard-")) {
    if (earlier.filename().native().starts_with(work.prefix)) continue;
    std::vector<std::size_t> left = unfinished(plan, wanted, {&earlier, 1});
    if (left.size() == wanted.size()) continue;
    wanted = std::move(left);
    std::vector<std::size_t> held;
    std::ranges::set_difference(all, unfinished(plan, all, {&earlier, 1}), std::back_inserter(held));
    std::vector<CellRecord> records(held.size());
    std::ranges::transform(held, records.begin(), [&](std::size_t place) { return record_of(plan, place); });
    Database unit;
    merge_into(unit, earlier);
    RunWriter(unit, work.asker, plan.metrics).reuse(records);
    work.folder.save_unit(unit, work.prefix);
  }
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
    for (const Input* input : to_train(plan, places)) error_of([&] { ensure_trained(*input, runtime); });
    failures.merge(training_failures(runtime));
  } else {
    const SweepFolder folder(submitted.folder.parent_path().parent_path());
    const auto missing = [&](const Pass& pass) { return why_missing(folder, pass); };
    failures.merge(run_cells(plan, places, {folder, submitted.unit_prefix(task), worker, submitted.asker, missing},
                             devices, reporter));
  }
  return failures;
}

TaskFailures work_on(const Plan& plan, Shard shard, const SweepFolder& folder, const Request& request,
                     std::span<const ComputeOptions> devices, Reporter& reporter) {
  // In the order of the grid, where the cells of one pass stand together.
  std::vector<std::size_t> cells(plan.cells.size());
  std::iota(cells.begin(), cells.end(), 0);
  const auto own = share_of(cells, shard.index, shard.count);
  const auto [prefix, asker] = join_round(plan, own, folder, request);
  const CellWork work{folder, prefix, request.asker, asker};
  carry_over(plan, own, work);
  return run_cells(plan, own, work, devices, reporter);
}

}  // namespace lexgrid
