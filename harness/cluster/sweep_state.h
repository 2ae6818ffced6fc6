#pragma once

#include <map>
#include <set>
#include <string>
#include <vector>

#include "harness/cluster/slurm.h"
#include "harness/cluster/sweep_folder.h"

namespace lexgrid {

/// The submissions of a sweep beside Slurm's queue, at one moment.
class SweepState {
 public:
  struct Holder {
    const Submitted* submitted = nullptr;
    const Task* task = nullptr;
    /// Null for a task that has left the queue.
    const QueuedTask* queued = nullptr;
  };

  explicit SweepState(const SweepFolder& folder, bool ask_slurm = true);
  SweepState(const SweepState&) = delete;
  SweepState& operator=(const SweepState&) = delete;

  /// The newest first.
  const std::vector<Submitted>& submissions() const { return submissions_; }
  /// In that order.
  const std::vector<Holder>& tasks() const { return tasks_; }
  /// The task in the queue that has this pass or cell, else the last that had it. Null for none.
  const Holder* holder_of(const std::string& key) const;
  bool is_queued(const std::string& key) const;
  /// Whether cells are queued and no merge is, as after an interrupted `submit`.
  bool lacks_merge() const;

  /// In the database, and in the units that it lacks. Ask after the queue, or a cell that ends between is in neither.
  std::set<std::string> finished_keys(const std::filesystem::path& database) const;

 private:
  SweepFolder folder_;
  std::vector<Submitted> submissions_;
  std::map<std::string, Queue> queues_;
  std::vector<Holder> tasks_;
  std::map<std::string_view, std::size_t> holders_;
};

}  // namespace lexgrid
