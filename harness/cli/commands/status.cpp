#include <algorithm>

#include <fmt/ranges.h>

#include "core/text.h"
#include "harness/cli/output.h"
#include "harness/cli/sweeps.h"
#include "harness/cluster/sweep_state.h"
#include "results/store/lease.h"
#include "results/tables/sheet.h"

namespace lexgrid {
namespace {

struct Counts {
  std::size_t done = 0;
  std::size_t running = 0;
  std::size_t pending = 0;
  std::size_t failed = 0;

  void add(bool is_done, const QueuedTask* queued) {
    ++(is_done ? done : queued == nullptr ? failed : queued->is_pending ? pending : running);
  }
  TextRow row(const std::string& name) const {
    return {name, std::to_string(done), std::to_string(running), std::to_string(pending), std::to_string(failed)};
  }
};

/// The tasks of the last submission that had any, and those of earlier ones that are still queued.
void add_task_rows(const SweepState& state, std::vector<TextRow>& rows) {
  std::map<JobKind, Counts> kinds;
  for (const auto& [submitted, task, queued] : state.tasks()) {
    if (queued == nullptr && submitted != state.tasks().front().submitted) continue;
    kinds[task->kind].add(queued == nullptr && recorded_end(*submitted, *task) == TaskFailures(), queued);
  }
  for (const auto& [kind, counts] : kinds) rows.push_back(counts.row("tasks: " + name_of(kind)));
}

struct Failure {
  std::size_t cells = 0;
  std::filesystem::path log;
};

void print_notes(const SweepState& state, const std::map<std::string, Failure>& failures) {
  std::set<std::string> reasons;
  for (const SweepState::Holder& holder : state.tasks()) {
    if (holder.queued != nullptr && holder.queued->is_pending) reasons.insert(holder.queued->reason);
  }
  reasons.erase("None");
  if (!reasons.empty()) fmt::print("\nSlurm's reasons for the wait: {}\n", fmt::join(reasons, ", "));
  for (const auto& [cause, failure] : failures) {
    fmt::print("\n{} failed: {}\n", counted(failure.cells, "cell"), cause);
    if (exists(failure.log)) fmt::print("  log: {}\n", proximate(failure.log).string());
  }
  if (!failures.empty()) fmt::print("\nThe same 'lexgrid submit' queues them again.\n");
  for (const auto& [submitted, task, queued] : state.tasks()) {
    if (task->kind != JobKind::merge) continue;
    if (queued == nullptr && recorded_end(*submitted, *task) != TaskFailures()) {
      fmt::print("\nThe sweep's own merge failed: {}\n'lexgrid merge' adds the cells that are done to the database.\n",
                 cause_of_failure(*submitted, *task, whole_task));
    }
    break;
  }
}

int status(const Arguments& arguments, Reporter& /*reporter*/) {
  const SweepFolder folder = named_sweep(arguments.operands.front());
  const SweepState state(folder);
  if (state.submissions().empty())
    throw Error("{} holds shards alone, which Slurm knows nothing of; 'lexgrid merge' takes in what they have done",
                folder.path().string());
  const Submitted& last = state.submissions().front();
  const Lease lease(last.database);
  const std::set<std::string> finished = state.finished_keys(last.database);

  Counts cells;
  std::map<std::string, Failure> failures;
  for (const std::string& key : last.keys) {
    const SweepState::Holder* holder = state.holder_of(key);
    cells.add(finished.contains(key), holder == nullptr ? nullptr : holder->queued);
    if (finished.contains(key) || state.is_queued(key)) continue;
    Failure& failure = failures[holder == nullptr ? "its run has been deleted"
                                                  : cause_of_failure(*holder->submitted, *holder->task, key)];
    if (failure.cells++ == 0 && holder != nullptr) failure.log = holder->submitted->log(*holder->task);
  }
  std::vector<TextRow> rows{{"of", "done", "running", "pending", "failed"}, cells.row("cells")};
  add_task_rows(state, rows);
  print_listing(rows, arguments);
  if (!arguments.has("json")) print_notes(state, failures);
  return 0;
}

}  // namespace

Command status_command() {
  return {.name = "status",
          .operands = "SWEEP",
          .least_operands = 1,
          .most_operands = 1,
          .summary = "Count a sweep's done, running, pending and failed cells. SWEEP is its folder or its file.",
          .example = "sweep.yaml",
          .options = {json_option()},
          .run = status};
}

}  // namespace lexgrid
