#pragma once

#include <vector>

#include "harness/cluster/sweep_state.h"
#include "harness/run/schedule.h"

namespace lexgrid {

/// Shares out the schedule's cells, and the passes and training that they lack and that are not queued already.
std::vector<Task> make_tasks(const Plan& plan, const Schedule& schedule, const SlurmSettings& settings,
                             const SweepState& state);

/// Throws for a precision that no device of the kind that the settings name can have.
void check_cluster_precisions(const Plan& plan, const SlurmSettings& settings);

}  // namespace lexgrid
