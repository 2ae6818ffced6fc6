#include "harness/run/runner.h"

#include <map>
#include <set>
#include <utility>

#include "core/stopwatch.h"
#include "harness/plan/cell_record.h"
#include "harness/plan/training_sets.h"
#include "harness/run/cell_result.h"
#include "harness/run/components.h"
#include "harness/run/outcome.h"
#include "harness/run/pass_runner.h"
#include "harness/run/training.h"
#include "harness/run/unloader.h"
#include "strategies/features/scorers/loading.h"

namespace lexgrid {
namespace {

class Runner {
 public:
  Runner(const Plan& plan, const Schedule& schedule, const Sink& sink, Runtime& runtime,
         const MissingPass& missing_pass)
      : plan_(plan), runtime_(runtime), missing_pass_(missing_pass), unloader_(plan, schedule, runtime), storer_(sink) {
    for (const Input* input : to_train(plan, schedule.pending_cells())) {
      if (!input->training_plan || missing_pass) continue;
      for (const Pass& pass : input->training_plan->plan.passes) training_passes_[network_of(pass)][pass.key] = &pass;
    }
  }

  void fail_blocked(std::span<const std::size_t> cells) {
    for (const std::size_t place : cells) storer_.add({record_of(plan_, place), {}, plan_.cells[place].problem});
    storer_.flush();
  }

  /// Call it before any pass, so that mistakes show at once and each resource is read as the plan digested it.
  void build_components(const Schedule::Task& task) {
    const Stage stage(runtime_.reporter(), "reading components' resources");
    for (const std::size_t place : task.cells) {
      const Cell& cell = plan_.cells[place];
      if (const auto error = error_of([&] { build_ahead(plan_, cell, runtime_); })) {
        unbuilt_cells_[place] = *error;
      } else {
        wanted_passes_.insert(cell.passes.begin(), cell.passes.end());
      }
    }
  }

  /// Call it before any masked model loads, so that word vectors and text models never share the memory with one.
  void prepare(const Schedule::Task& task) {
    const Pass& pass = plan_.passes[task.pass];
    if (wanted_passes_.contains(task.pass)) {
      unprepared_passes_[task.pass] = error_of([&] {
        if (missing_pass_ && needs_computing(pass, StageCache(runtime_.cache())))
          throw Error("{}", missing_pass_(pass));
        passes_.prepare(pass);
      });
      with_training_passes(pass, [&](const Pass& other) { passes_.prepare(other); });
    }
    unloader_.after_preparing(task);
  }

  void run_pass(const Schedule::Task& task, const std::string& position) {
    const Pass& pass = plan_.passes[task.pass];
    if (wanted_passes_.contains(task.pass)) {
      const auto generate = [&] {
        if (const auto& error = unprepared_passes_.at(task.pass)) throw Error("{}", *error);
        return passes_.run(pass, fmt::format("{} ({})", position, pass.label));
      };
      const auto& generation = generations_.try_emplace(task.pass, generate).first->second;
      if (const auto& error = generation.error()) runtime_.reporter().warn(fmt::format("{}: {}", pass.label, *error));
      // The training finds them in the cache, and so need not load the model again.
      with_training_passes(pass, [&](const Pass& other) {
        if (needs_computing(other, StageCache(runtime_.cache()))) passes_.run(other, training_task(other));
      });
      training_passes_.erase(network_of(pass));
    }
    unloader_.after_pass(task);
  }

  void run_cells(const Schedule::Task& task, const std::string& position) {
    const Stage stage(runtime_.reporter(), "filtering, ranking and scoring");
    const std::string ranking = "ranking after " + position;
    constexpr std::size_t steps = 1000;
    std::size_t done = 0;
    for (std::span rest(task.cells); !rest.empty(); rest = rest.subspan(1)) {
      const std::size_t place = rest.front();
      choose_filtered(plan_.cells[place], rest.size() > 1 ? &plan_.cells[rest[1]] : nullptr);
      const std::size_t instances = plan_.cells[place].dataset->data.instances.size();
      run_cell(place, [&](std::size_t instance) {
        runtime_.reporter().progress(ranking, done + steps * instance / instances, steps * task.cells.size());
      });
      done += steps;
    }
    const Stage storing(runtime_.reporter(), storing_stage);
    storer_.flush();
    filtered_ = {};
    runtime_.reporter().progress(ranking, done, done);
    for (const std::size_t used : task.last_uses) generations_.erase(used);
    unloader_.after_cells(task);
  }

 private:
  using Progress = std::function<void(std::size_t)>;

  /// Works on the passes over training sets that have this pass's model. One that fails is left to its training.
  void with_training_passes(const Pass& pass, const std::function<void(const Pass&)>& work) {
    for (const auto& [key, other] : training_passes_[network_of(pass)]) error_of([&] { work(*other); });
  }

  void choose_filtered(const Cell& cell, const Cell* next) {
    const std::string key = filtering_of(plan_, cell).finish();
    if (filtered_.filtering->key != key) filtered_ = {std::make_shared<Filtering>(key)};
    filtered_.is_shared = next != nullptr && filtering_of(plan_, *next).finish() == key;
  }

  FinishedRun finish(std::size_t place, const Progress& progress) {
    if (const auto unbuilt = unbuilt_cells_.find(place); unbuilt != unbuilt_cells_.end())
      throw Error("{}", unbuilt->second);
    const Cell& cell = plan_.cells[place];
    std::vector<const Generation*> generations;
    generations.reserve(cell.passes.size());
    for (const std::size_t pass : cell.passes) generations.push_back(&generations_.at(pass).value());
    const System system = system_of(plan_, cell, runtime_);

    const Stopwatch stopwatch;
    RunResult result = compute_result(cell.dataset->data, system, generations, filtered_, progress);
    for (std::size_t i = 0; i < result.features.size(); ++i)
      result.features[i].key =
          feature_values_key(plan_, cell, i, system.rankers.back().features[i].feature->depends_on_pool());
    return {&cell.dataset->data, cell.dataset->digest, generations,
            std::move(result),   stopwatch.seconds(),  cell.training_rows.get()};
  }

  void run_cell(std::size_t place, const Progress& progress) {
    Outcome<FinishedRun> run([&] { return finish(place, progress); });
    const auto error = run.error();
    CellOutcome outcome{record_of(plan_, place), std::move(run).take(), error};
    const Stage stage(runtime_.reporter(), storing_stage);
    storer_.add(std::move(outcome));
  }

  static constexpr const char* storing_stage = "waiting for the database";

  const Plan& plan_;
  Runtime& runtime_;
  const MissingPass& missing_pass_;
  PassRunner passes_{runtime_};
  Unloader unloader_;
  /// The passes that the pending trainings need, by their networks and keys.
  std::map<std::string, std::map<std::string, const Pass*>> training_passes_;
  /// The passes of the cells whose components could be built, and why the other cells' could not.
  std::set<std::size_t> wanted_passes_;
  std::map<std::size_t, std::string> unbuilt_cells_;
  std::map<std::size_t, std::optional<std::string>> unprepared_passes_;
  std::map<std::size_t, Outcome<Generation>> generations_;
  SharedLists filtered_;
  /// It reads the generations, so it must end before them.
  Storer storer_;
};

}  // namespace

void run_schedule(const Plan& plan, const Schedule& schedule, const Sink& sink, Runtime& runtime,
                  const MissingPass& missing_pass) {
  Runner runner(plan, schedule, sink, runtime, missing_pass);
  runner.fail_blocked(schedule.blocked_cells);
  const auto& tasks = schedule.tasks;
  for (const Schedule::Task& task : tasks) runner.build_components(task);
  for (const Schedule::Task& task : tasks) runner.prepare(task);
  for (std::size_t number = 1; number <= tasks.size(); ++number) {
    const std::string position = fmt::format("pass {} of {}", number, tasks.size());
    runner.run_pass(tasks[number - 1], position);
    runner.run_cells(tasks[number - 1], position);
  }
}

std::map<std::string, std::string> cache_passes(const Plan& plan, std::span<const std::size_t> passes,
                                                Runtime& runtime) {
  PassRunner runner(runtime);
  std::map<std::string, std::string> failures;
  const auto with_each = [&](const auto& work) {
    for (const std::size_t place : passes) {
      const Pass& pass = plan.passes[place];
      if (failures.contains(pass.key)) continue;
      if (const auto error = error_of([&] { work(pass); }))
        runtime.reporter().warn(pass.label + ": " + (failures[pass.key] = *error));
    }
  };
  with_each([&](const Pass& pass) { runner.prepare(pass); });
  std::vector<std::string> held;
  for (const std::size_t place : passes) {
    for (const auto& [name, input] : plan.passes[place].generator.resources) held.push_back(input->digest);
  }
  with_each([&](const Pass& pass) {
    for (const std::string& digest : std::exchange(held, pass.weights)) {
      if (std::ranges::count(held, digest) == 0) unload(runtime, digest);
    }
    runner.run(pass, pass.label);
    if (!is_cached(pass, StageCache(runtime.cache())))
      throw Error("the cache {} cannot be written", runtime.cache().string());
  });
  return failures;
}

}  // namespace lexgrid
