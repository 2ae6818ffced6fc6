#include "harness/run/runner.h"

#include <future>
#include <map>
#include <utility>

#include "core/digest.h"
#include "harness/plan/cell_record.h"
#include "harness/run/cell_result.h"
#include "harness/run/pass_runner.h"
#include "harness/run/stopwatch.h"
#include "harness/run/training.h"
#include "strategies/registries.h"

namespace lexgrid {
namespace {

/// A value, or the message of the exception that came in its place.
template <typename Value>
class Outcome {
 public:
  template <typename Make>
  explicit Outcome(const Make& make) {
    try {
      value_ = make();
    } catch (const std::exception& error) {
      // libtorch follows its message with a stack trace.
      const std::string_view message = error.what();
      error_ = message.substr(0, message.find('\n'));
    }
  }

  const std::optional<std::string>& error() const { return error_; }

  const Value& value() const {
    if (error_) throw Error("{}", *error_);
    return value_;
  }

 private:
  Value value_{};
  std::optional<std::string> error_;
};

/// Components built once for all the cells that share them.
template <typename Interface>
class Built {
 public:
  Built(const Registry<Interface>& registry, Runtime& runtime) : registry_(registry), runtime_(runtime) {}

  /// Returns whether it could be built.
  bool add(const Step& step) {
    const auto [place, is_new] = built_.try_emplace(step.key, [&] { return build(registry_, step, runtime_); });
    const auto& error = place->second.error();
    if (is_new && error) runtime_.reporter().warn(fmt::format("cannot use {}: {}", step.label, *error));
    return !error;
  }

  Interface& at(const Step& step) const { return *built_.at(step.key).value(); }

 private:
  const Registry<Interface>& registry_;
  Runtime& runtime_;
  std::map<std::string, Outcome<std::unique_ptr<Interface>>> built_;
};

class Runner {
 public:
  Runner(const Plan& plan, RunWriter& writer, Runtime& runtime) : plan_(plan), writer_(writer), runtime_(runtime) {}

  /// Before any pass, so that mistakes show at once and each resource is read as the plan digested it.
  void build_components(const Schedule::Task& task) {
    contexts_.add(*plan_.passes[task.pass].context);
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
      ContextStrategy& context = contexts_.at(*pass.context);
      passes_.prepare(pass, context);
      return &context;
    });
  }

  void run(const Schedule::Task& task, const std::string& position) {
    const Pass& pass = plan_.passes[task.pass];
    const auto generate = [&] {
      return passes_.run(pass, *prepared_.at(task.pass).value(), fmt::format("{} ({})", position, pass.label));
    };
    const auto& generation = generations_.try_emplace(task.pass, generate).first->second;
    if (const auto& error = generation.error()) runtime_.reporter().warn(fmt::format("{}: {}", pass.label, *error));

    const std::string ranking = "ranking after " + position;
    constexpr std::size_t steps = 1000;
    std::size_t done = 0;
    for (const std::size_t place : task.cells) {
      const std::size_t instances = plan_.cells[place].dataset->data.instances.size();
      run_cell(place, [&](std::size_t instance) {
        runtime_.reporter().progress(ranking, done + steps * instance / instances, steps * task.cells.size());
      });
      done += steps;
    }
    wait_until_stored();
    runtime_.reporter().progress(ranking, done, done);
    for (const std::size_t used : task.last_uses) generations_.erase(used);
  }

 private:
  using Progress = std::function<void(std::size_t)>;

  std::vector<NamedFilter> chain_of(const std::vector<std::shared_ptr<const Step>>& steps) const {
    std::vector<NamedFilter> chain;
    chain.reserve(steps.size());
    for (const auto& step : steps) chain.push_back({step->component->name, &filters_.at(*step)});
    return chain;
  }

  /// The cells of a sweep of rankers follow one another, so the last cell's lists are the ones worth keeping.
  std::vector<Filtered>& filtered_for(const Cell& cell) {
    KeyBuilder key("filtered");
    key.add(cell.labels.candidates);
    for (const std::size_t pass : cell.passes) key.add(plan_.passes[pass].key);
    for (const auto& filter : cell.filters) key.add(filter->key);
    if (std::exchange(filtered_key_, key.finish()) != key.finish()) filtered_.clear();
    return filtered_;
  }

  FinishedRun finish(const Cell& cell, const Progress& progress) {
    const Stopwatch stopwatch;
    Pipeline pipeline{
        {}, cell.labels.candidates, chain_of(cell.filters), &rankers_.at(*cell.ranker), chain_of(cell.post_filters)};
    for (const std::size_t pass : cell.passes) pipeline.generations.push_back(&generations_.at(pass).value());
    return {&cell.dataset->data, cell.dataset->digest, pipeline.generations,
            compute_result(cell.dataset->data, pipeline, filtered_for(cell), progress), stopwatch.seconds()};
  }

  void run_cell(std::size_t place, const Progress& progress) {
    Outcome<FinishedRun> run([&] { return finish(plan_.cells[place], progress); });
    wait_until_stored();
    storing_ = std::async(std::launch::async, [this, place, done = std::move(run)] {
      if (const auto& error = done.error()) return writer_.save_failure(record_of(plan_, place), *error);
      writer_.save(record_of(plan_, place), done.value());
    });
  }

  /// Throws what storing threw.
  void wait_until_stored() {
    if (storing_.valid()) storing_.get();
  }

  const Plan& plan_;
  RunWriter& writer_;
  Runtime& runtime_;
  PassRunner passes_{runtime_};
  Built<ContextStrategy> contexts_{contexts(), runtime_};
  Built<Filter> filters_{filters(), runtime_};
  Built<Ranker> rankers_{rankers(), runtime_};
  /// The passes of the cells whose filters and ranker could be built.
  std::set<std::size_t> wanted_;
  std::map<std::size_t, Outcome<ContextStrategy*>> prepared_;
  std::map<std::size_t, Outcome<Generation>> generations_;
  std::string filtered_key_;
  std::vector<Filtered> filtered_;
  /// One cell is stored while the next is ranked. It reads the members above, so it must end before them.
  std::future<void> storing_;
};

}  // namespace

void run_schedule(const Plan& plan, const Schedule& schedule, RunWriter& writer, Runtime& runtime) {
  std::vector<CellRecord> finished;
  finished.reserve(schedule.finished_cells.size());
  for (const std::size_t place : schedule.finished_cells) finished.push_back(record_of(plan, place));
  writer.reuse(finished);
  for (const std::size_t place : schedule.blocked_cells) {
    writer.save_failure(record_of(plan, place), plan.cells[place].problem.value_or(""));
  }

  Runner runner(plan, writer, runtime);
  for (const Schedule::Task& task : schedule.tasks) runner.build_components(task);
  for (const Schedule::Task& task : schedule.tasks) runner.prepare_context(task);
  std::size_t number = 0;
  for (const Schedule::Task& task : schedule.tasks)
    runner.run(task, fmt::format("pass {} of {}", ++number, schedule.tasks.size()));
}

}  // namespace lexgrid
