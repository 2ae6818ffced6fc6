#include <algorithm>

#include "core/text.h"
#include "harness/cli/sweeps.h"
#include "harness/cluster/sweep_state.h"

namespace lexgrid {
namespace {

int cancel(const Arguments& arguments, Reporter& /*reporter*/) {
  const SweepState state(named_sweep(arguments.operands.front()));
  // The last kinds first, or the end of one job would start those that wait for it.
  std::map<std::pair<JobKind, std::string>, std::set<std::string>, std::greater<>> jobs;
  std::size_t tasks = 0;
  for (const auto& [submitted, task, queued] : state.tasks()) {
    if (queued == nullptr) continue;
    jobs[{task->kind, submitted->clusters}].insert(queued->job);
    ++tasks;
  }
  for (const auto& [place, ids] : jobs) scancel({ids.begin(), ids.end()}, place.second);
  fmt::print("cancelled {}; 'lexgrid merge' takes in what was finished\n", counted(tasks, "task"));
  return 0;
}

}  // namespace

Command cancel_command() {
  return {.name = "cancel",
          .operands = "SWEEP",
          .least_operands = 1,
          .most_operands = 1,
          .summary = "Take a sweep's jobs off the queue. What they have finished is kept.",
          .example = "sweep.yaml",
          .run = cancel};
}

}  // namespace lexgrid
