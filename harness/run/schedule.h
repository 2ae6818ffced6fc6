#pragma once

#include <cstddef>
#include <set>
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
  /// Those with a failed input.
  std::vector<std::size_t> blocked_cells;
  /// A model's passes stand together, so that it loads once.
  std::vector<Task> tasks;
};

Schedule make_schedule(const Plan& plan, const std::set<std::string>& finished_keys);

}  // namespace lexgrid
