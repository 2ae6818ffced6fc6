#pragma once

#include <span>

#include "harness/cluster/sweep_folder.h"
#include "harness/plan/plan.h"

// Workers use no network and open no database but their own units. Each may be killed and started again.
namespace lexgrid {

/// Does one task of a submission, other than its merge.
TaskFailures work_on(const Submitted& submitted, const Task& task, const Invocation& worker,
                     std::span<const ComputeOptions> devices, Reporter& reporter);

struct Shard {
  /// From 0.
  std::size_t index = 0;
  std::size_t count = 1;
};

/// Runs those of the shard's cells that the folder lacks. `request` is that of the whole plan, by this process.
TaskFailures work_on(const Plan& plan, Shard shard, const SweepFolder& folder, const Request& request,
                     std::span<const ComputeOptions> devices, Reporter& reporter);

}  // namespace lexgrid
