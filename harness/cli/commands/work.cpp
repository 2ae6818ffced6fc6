#include <algorithm>

#include "core/text.h"
#include "harness/cli/compute_options.h"
#include "harness/cli/sweeps.h"
#include "harness/cluster/worker.h"
#include "harness/plan/provenance.h"
#include "harness/run/outcome.h"

namespace lexgrid {
namespace {

int work(const Arguments& arguments, Reporter& reporter) {
  const Submitted submitted = Submitted::load(std::filesystem::canonical(arguments.operands[0]));
  const auto task = std::ranges::find(submitted.tasks, arguments.operands[1], &Task::name);
  if (task == submitted.tasks.end()) throw UsageError("the submission has no task '{}'", arguments.operands[1]);

  const Outcome<TaskFailures> outcome([&] {
    if (task->kind != JobKind::merge) {
      Invocation worker = current_invocation(arguments.line, submitted.folder);
      worker.git_state = submitted.asker.git_state;
      return work_on(submitted, *task, worker, chosen_devices(arguments), reporter);
    }
    const SweepFolder folder(submitted.folder.parent_path().parent_path());
    merge_and_report(
        submitted.database, [&](Database& database) { return folder.merge_into(database, reporter); }, reporter);
    return TaskFailures();
  });
  const auto& error = outcome.error();
  const TaskFailures failures = error ? TaskFailures{{whole_task, *error}} : outcome.value();
  record_end(submitted, *task, failures);
  if (!failures.empty()) throw Error("{}, such as: {}", counted(failures.size(), "failure"), failures.begin()->second);
  return 0;
}

}  // namespace

Command work_command() {
  return {.name = "work",
          .operands = "SUBMISSION TASK",
          .least_operands = 2,
          .most_operands = 2,
          .summary = "Do one task of a submitted sweep. The job scripts call this.",
          .options = with_compute_options({}),
          .run = work};
}

}  // namespace lexgrid
