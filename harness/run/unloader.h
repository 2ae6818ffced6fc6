#pragma once

#include <cstddef>
#include <map>
#include <span>
#include <string>

#include "harness/plan/plan.h"
#include "harness/run/schedule.h"

namespace lexgrid {

/// Frees each model after its last use in a schedule. All tasks are prepared first; then each in turn runs its pass and
/// its cells. The tasks that it is told of must be the schedule's own.
class Unloader {
 public:
  Unloader(const Plan& plan, const Schedule& schedule, Runtime& runtime);

  void after_preparing(const Schedule::Task& task) const { unload_until(preparing(task)); }
  void after_pass(const Schedule::Task& task) const { unload_until(passing(task)); }
  void after_cells(const Schedule::Task& task) const { unload_until(passing(task) + 1); }

 private:
  // The moments of the work, counted in order.
  std::size_t preparing(const Schedule::Task& task) const { return static_cast<std::size_t>(&task - tasks_.data()); }
  std::size_t passing(const Schedule::Task& task) const { return tasks_.size() + 2 * preparing(task); }

  void unload_until(std::size_t moment) const;

  std::span<const Schedule::Task> tasks_;
  Runtime& runtime_;
  /// For the digest of every input, the last moment at which it is used.
  std::map<std::string, std::size_t> last_uses_;
};

}  // namespace lexgrid
