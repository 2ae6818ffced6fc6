#include "harness/run/runner.h"

#include <map>
#include <utility>

#include "core/stopwatch.h"
#include "harness/plan/cell_record.h"
#include "harness/plan/lessons.h"
#include "harness/run/cell_result.h"
#include "harness/run/outcome.h"
#include "harness/run/pass_runner.h"
#include "harness/run/training.h"
#include "strategies/registries.h"

namespace lexgrid {
namespace {

class Runner {
 public:
  Runner(const Plan& plan, const Sink& sink, Runtime& runtime, const MissingPass& missing_pass)
      : plan_(plan), runtime_(runtime), missing_pass_(missing_pass), storer_(sink) {}

  void fail_blocked(std::span<const std::size_t> cells) {
    for (const std::size_t place : cells) storer_.add({record_of(plan_, place), {}, plan_.cells[place].problem});
    storer_.flush();
  }

  /// Before any pass, so that mistakes show at once and each resource is read as the plan digested it.
  void build_components(const Schedule::Task& task) {
    const Stage stage(runtime_.reporter(), "reading components' resources");
    passes_.add(plan_.passes[task.pass]);
    for (const std::size_t place : task.cells) {
      const Cell& cell = plan_.cells[place];
      bool usable = rankers_.add(*cell.ranker);
      for (const auto& chain : {cell.filters, cell.post_filters}) {
        for (const auto& filter : chain) usable = filters_.add(*filter) && usable;
      }
      if (usable) wanted_.insert(cell.passes.begin(), cell.passes.end());
    }
  }

  /// Before any masked model loads, so that word vectors and text models never share the memory with one.
  void prepare_context(const Schedule::Task& task) {
    const Pass& pass = plan_.passes[task.pass];
    prepared_.try_emplace(task.pass, [&] {
      if (!wanted_.contains(task.pass)) throw Error("not run, since none of its cells can be");
      if (missing_pass_ && !pass.is_given && !is_cached(pass, StageCache(runtime_.cache())))
        throw Error("{}", missing_pass_(pass));
      passes_.prepare(pass);
      return true;
    });
  }

  void run(const Schedule::Task& task, const Pass* next, const std::string& position) {
    const Pass& pass = plan_.passes[task.pass];
    const auto generate = [&] {
      prepared_.at(task.pass).value();
      return passes_.run(pass, fmt::format("{} ({})", position, pass.label));
    };
    const auto& generation = generations_.try_emplace(task.pass, generate).first->second;
    if (const auto& error = generation.error()) runtime_.reporter().warn(fmt::format("{}: {}", pass.label, *error));

    passes_.keep_model_for(next);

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
  }

 private:
  using Progress = std::function<void(std::size_t)>;

  void choose_filtered(const Cell& cell, const Cell* next) {
    const std::string key = filtering_of(plan_, cell).finish();
    if (filtered_.filtering->key != key) filtered_ = {std::make_shared<Filtering>(key)};
    filtered_.is_shared = next != nullptr && filtering_of(plan_, *next).finish() == key;
  }

  FinishedRun finish(const Cell& cell, const Progress& progress) {
    const Stopwatch stopwatch;
    Pipeline pipeline{{},
                      cell.labels.candidates,
                      chain_of(cell.filters, filters_),
                      &rankers_.at(*cell.ranker),
                      chain_of(cell.post_filters, filters_),
                      passes_.scorers_of(plan_, cell),
                      needs_span(cell)};
    for (const std::size_t pass : cell.passes) pipeline.generations.push_back(&generations_.at(pass).value());
    return {&cell.dataset->data,  cell.dataset->digest,
            pipeline.generations, compute_result(cell.dataset->data, pipeline, filtered_, progress),
            stopwatch.seconds(),  training_rows_of(cell)};
  }

  void run_cell(std::size_t place, const Progress& progress) {
    Outcome<FinishedRun> run([&] { return finish(plan_.cells[place], progress); });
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
  Built<Filter> filters_{filters(), runtime_};
  Built<Ranker> rankers_{rankers(), runtime_};
  /// The passes of the cells whose filters and ranker could be built.
  std::set<std::size_t> wanted_;
  std::map<std::size_t, Outcome<bool>> prepared_;
  std::map<std::size_t, Outcome<Generation>> generations_;
  Filtered filtered_;
  /// It reads the generations, so it must end before them.
  Storer storer_;
};

}  // namespace

void run_schedule(const Plan& plan, const Schedule& schedule, const Sink& sink, Runtime& runtime,
                  const MissingPass& missing_pass) {
  Runner runner(plan, sink, runtime, missing_pass);
  runner.fail_blocked(schedule.blocked_cells);
  const auto& tasks = schedule.tasks;
  for (const Schedule::Task& task : tasks) runner.build_components(task);
  for (const Schedule::Task& task : tasks) runner.prepare_context(task);
  for (std::size_t number = 1; number <= tasks.size(); ++number) {
    runner.run(tasks[number - 1], number < tasks.size() ? &plan.passes[tasks[number].pass] : nullptr,
               fmt::format("pass {} of {}", number, tasks.size()));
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
      const Outcome<bool> outcome([&] {
        work(pass);
        return true;
      });
      if (const auto& error = outcome.error())
        runtime.reporter().warn(pass.label + ": " + (failures[pass.key] = *error));
    }
  };
  with_each([&](const Pass& pass) { runner.prepare(pass); });
  with_each([&](const Pass& pass) {
    runner.run(pass, pass.label);
    if (!is_cached(pass, StageCache(runtime.cache())))
      throw Error("the cache {} cannot be written", runtime.cache().string());
  });
  return failures;
}

}  // namespace lexgrid
