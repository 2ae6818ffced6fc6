#include "harness/run/runner.h"

#include <map>

#include "harness/plan/cell_record.h"
#include "harness/run/cell_result.h"
#include "harness/run/stopwatch.h"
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
  Value value_;
  std::optional<std::string> error_;
};

/// Components built once for all the cells that share them.
template <typename Interface>
class Built {
 public:
  explicit Built(const Registry<Interface>& registry) : registry_(registry) {}

  void add(const Step& step) {
    built_.try_emplace(step.key, [&] { return registry_.at(step.component->name).make(step.parameters); });
  }

  const Interface* at(const Step& step) const { return built_.at(step.key).value().get(); }

 private:
  const Registry<Interface>& registry_;
  std::map<std::string, Outcome<std::unique_ptr<Interface>>> built_;
};

class Runner {
 public:
  Runner(const Plan& plan, PassRunner& passes, RunWriter& writer, Reporter& reporter)
      : plan_(plan), passes_(passes), writer_(writer), reporter_(reporter) {}

  /// Before any pass, so that each resource is read as the plan digested it.
  void build_components(const Schedule::Task& task) {
    for (const std::size_t place : task.cells) {
      for (const auto& filter : plan_.cells[place].filters) filters_.add(*filter);
      rankers_.add(*plan_.cells[place].ranker);
    }
  }

  void run(const Schedule::Task& task, const std::string& position) {
    const Pass& pass = plan_.passes[task.pass];
    const auto& generation =
        generations_
            .try_emplace(task.pass, [&] { return passes_.run(pass, fmt::format("{} ({})", position, pass.label)); })
            .first->second;
    if (const auto& error = generation.error()) reporter_.warn(fmt::format("{}: {}", pass.label, *error));
    std::size_t done = 0;
    for (const std::size_t place : task.cells) {
      run_cell(place);
      reporter_.progress("ranking " + pass.label, ++done, task.cells.size());
    }
    for (const std::size_t used : task.last_uses) generations_.erase(used);
  }

 private:
  FinishedRun finish(const Cell& cell) const {
    const Stopwatch stopwatch;
    Pipeline pipeline{.candidates = cell.labels.candidates, .ranker = rankers_.at(*cell.ranker)};
    for (const std::size_t pass : cell.passes) pipeline.generations.push_back(&generations_.at(pass).value());
    for (const auto& filter : cell.filters) pipeline.filters.push_back(filters_.at(*filter));
    return {&cell.dataset->data, cell.dataset->digest, pipeline.generations,
            compute_result(cell.dataset->data, pipeline), stopwatch.seconds()};
  }

  void run_cell(std::size_t place) {
    const Outcome<FinishedRun> run([&] { return finish(plan_.cells[place]); });
    if (const auto& error = run.error()) return writer_.save_failure(record_of(plan_, place), *error);
    writer_.save(record_of(plan_, place), run.value());
  }

  const Plan& plan_;
  PassRunner& passes_;
  RunWriter& writer_;
  Reporter& reporter_;
  Built<Filter> filters_{filters()};
  Built<Ranker> rankers_{rankers()};
  std::map<std::size_t, Outcome<Generation>> generations_;
};

}  // namespace

void run_schedule(const Plan& plan, const Schedule& schedule, PassRunner& passes, RunWriter& writer,
                  Reporter& reporter) {
  std::vector<CellRecord> finished;
  finished.reserve(schedule.finished_cells.size());
  for (const std::size_t place : schedule.finished_cells) finished.push_back(record_of(plan, place));
  writer.reuse(finished);
  for (const std::size_t place : schedule.blocked_cells) {
    writer.save_failure(record_of(plan, place), plan.cells[place].problem.value_or(""));
  }

  Runner runner(plan, passes, writer, reporter);
  for (const Schedule::Task& task : schedule.tasks) runner.build_components(task);
  std::size_t number = 0;
  for (const Schedule::Task& task : schedule.tasks)
    runner.run(task, fmt::format("pass {} of {}", ++number, schedule.tasks.size()));
}

}  // namespace lexgrid
