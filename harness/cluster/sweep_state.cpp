#include "harness/cluster/sweep_state.h"

#include <algorithm>

#include "results/store/run_reader.h"

namespace lexgrid {

SweepState::SweepState(const SweepFolder& folder, bool ask_slurm)
    : folder_(folder), submissions_(folder.submissions()) {
  for (const Submitted& submitted : submissions_) {
    const auto [queue, is_new] = queues_.try_emplace(submitted.clusters);
    if (is_new && ask_slurm) queue->second = squeue(submitted.clusters);
    for (const Task& task : submitted.tasks) {
      const auto queued = queue->second.find({submitted.job_name(task), task.number - submitted.first_of(task)});
      tasks_.push_back({&submitted, &task, queued == queue->second.end() ? nullptr : &queued->second});
      if (task.kind == JobKind::training) continue;
      for (const std::string& key : task.keys) {
        std::size_t& holder = holders_.try_emplace(key, tasks_.size() - 1).first->second;
        if (tasks_.back().queued != nullptr) holder = tasks_.size() - 1;
      }
    }
  }
}

const SweepState::Holder* SweepState::holder_of(const std::string& key) const {
  const auto found = holders_.find(key);
  return found == holders_.end() ? nullptr : &tasks_[found->second];
}

bool SweepState::is_queued(const std::string& key) const {
  const Holder* holder = holder_of(key);
  return holder != nullptr && holder->queued != nullptr;
}

bool SweepState::lacks_merge() const {
  std::set<JobKind> queued;
  for (const Holder& holder : tasks_) {
    if (holder.queued != nullptr) queued.insert(holder.task->kind);
  }
  return std::ranges::any_of(queued, runs_cells) && !queued.contains(JobKind::merge);
}

std::set<std::string> SweepState::finished_keys(const std::filesystem::path& database) const {
  std::set<std::string> merged;
  std::set<std::string> keys;
  if (std::filesystem::exists(database) && !std::filesystem::is_empty(database)) {
    const Database opened(database, Database::Mode::untouched);
    merged = merged_units(opened);
    keys = RunReader(opened).finished_keys();
  }
  for (const auto& unit : folder_.units()) {
    if (merged.contains(unit.filename()) || damage_of(unit)) continue;
    keys.merge(RunReader(Database(unit, Database::Mode::untouched)).finished_keys());
  }
  return keys;
}

}  // namespace lexgrid
