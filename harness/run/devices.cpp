#include "harness/run/devices.h"

#include <future>

#include "core/io/environment.h"
#include "harness/run/outcome.h"
#include "harness/run/pass_runner.h"
#include "harness/run/training.h"
#include "models/backend_loader.h"

namespace lexgrid {
namespace {

/// One line of progress can follow one device.
class WithoutProgress : public Reporter {
 public:
  explicit WithoutProgress(Reporter& reporter) : reporter_(reporter) {}

  void note(const std::string& message) override { reporter_.note(message); }
  void warn(const std::string& message) override { reporter_.warn(message); }
  void enter(std::string_view stage) override { reporter_.enter(stage); }
  void leave() override { reporter_.leave(); }

 private:
  Reporter& reporter_;
};

void on_each(std::span<const ComputeOptions> devices, Reporter& reporter,
             const std::function<void(std::size_t, Runtime&)>& work) {
  WithoutProgress quieter(reporter);
  const auto run = [&](std::size_t device) {
    Runtime runtime(devices[device], cache_folder(), device == 0 ? reporter : quieter);
    work(device, runtime);
  };
  std::vector<std::future<void>> others;
  for (std::size_t device = 1; device < devices.size(); ++device)
    others.push_back(std::async(std::launch::async, run, device));
  run(0);
  for (auto& other : others) other.get();
}

/// Trains on one device, so that no two train the same file. The cells that a failure concerns report it later.
TrainingFailures train_for(const Plan& plan, std::span<const std::size_t> cells, const ComputeOptions& device,
                           Reporter& reporter) {
  Runtime runtime(device, cache_folder(), reporter);
  for (const Input* input : to_train(plan, cells)) error_of([&] { ensure_trained(*input, runtime); });
  return training_failures(runtime);
}

}  // namespace

void check_precisions(const Plan& plan, const Schedule& schedule, std::span<const ComputeOptions> devices) {
  std::set<std::string> precisions;
  const StageCache cache(cache_folder());
  for (const Schedule::Task& task : schedule.tasks) {
    const Pass& pass = plan.passes[task.pass];
    const std::string& precision = pass.generator.precision;
    if (precision != full_precision && !is_cached(pass, cache)) precisions.insert(precision);
    for (const std::size_t place : task.cells) {
      if (ranks_with_networks(plan, plan.cells[place])) precisions.insert(plan.cells[place].labels.precision);
    }
  }
  precisions.erase(full_precision);
  for (const std::string& precision : precisions) {
    for (const ComputeOptions& device : devices) load_backend().check({device.device, precision});
  }
}

std::map<std::string, std::string> cache_passes_on(std::span<const ComputeOptions> devices, const Plan& plan,
                                                   std::span<const std::size_t> passes, Reporter& reporter) {
  std::vector<std::map<std::string, std::string>> failures(devices.size());
  on_each(devices, reporter, [&](std::size_t device, Runtime& runtime) {
    failures[device] = cache_passes(plan, share_of(passes, device, devices.size()), runtime);
  });
  for (auto& own : std::span(failures).subspan(1)) failures.front().merge(own);
  return failures.front();
}

void run_schedule_on(std::span<const ComputeOptions> devices, const Plan& plan, const Schedule& schedule,
                     const Sink& sink, Reporter& reporter, const MissingPass& missing_pass) {
  const std::vector<std::size_t> cells = schedule.pending_cells();
  const TrainingFailures failures =
      devices.size() > 1 ? train_for(plan, cells, devices.front(), reporter) : TrainingFailures();
  if (devices.size() > 1 && !missing_pass) {
    std::vector<std::size_t> passes = passes_to_compute(plan, schedule);
    std::erase_if(passes, [&](std::size_t pass) { return !plan.passes[pass].is_cacheable; });
    cache_passes_on(devices, plan, passes, reporter);
  }
  on_each(devices, reporter, [&](std::size_t device, Runtime& runtime) {
    training_failures(runtime) = failures;
    Schedule own = make_schedule(plan, share_of(cells, device, devices.size()), {});
    if (device == 0) own.blocked_cells = schedule.blocked_cells;
    run_schedule(plan, own, sink, runtime, missing_pass);
  });
}

}  // namespace lexgrid
