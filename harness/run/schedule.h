#pragma once

#include <cstddef>
#include <set>
#include <span>
#include <string>
#include <vector>

#include "harness/plan/plan.h"

namespace lexgrid {

/// What is left to do of a plan, and in which order. All numbers are places in the plan.
struct Schedule {
  struct Task {
    std::size_t pass = 0;
    /// The cells that have all their passes once this one is done.
    std::vector<std::size_t> cells;
    /// The passes that no later cell needs.
    std::vector<std::size_t> last_uses;
  };

  std::vector<std::size_t> finished_cells;
  /// The cells that cannot run, because the plan has found a problem.
  std::vector<std::size_t> blocked_cells;
  /// A model's passes stand together, so that it loads once.
  std::vector<Task> tasks;

  /// Returns the cells of all tasks, in their order.
  std::vector<std::size_t> pending_cells() const;
};

Schedule make_schedule(const Plan& plan, const std::set<std::string>& finished_keys);
/// Schedules only these of the plan's cells.
Schedule make_schedule(const Plan& plan, std::span<const std::size_t> cells,
                       const std::set<std::string>& finished_keys);

/// One of `parts` runs of consecutive items, counted from 0, whose sizes differ by one at most.
inline std::span<const std::size_t> share_of(std::span<const std::size_t> items, std::size_t part, std::size_t parts) {
  const std::size_t first = items.size() * part / parts;
  return items.subspan(first, items.size() * (part + 1) / parts - first);
}

}  // namespace lexgrid
