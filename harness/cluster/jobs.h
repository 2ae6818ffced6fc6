#pragma once

#include <string>
#include <vector>

#include "harness/cluster/sweep_state.h"

namespace lexgrid {

/// What `sbatch` would be given: each script, and the command of each array.
std::string describe_jobs(const Submitted& submitted, const SlurmSettings& settings);

/// Writes the plan and the scripts, and queues the arrays. Where Slurm refuses one, those before it are cancelled.
void queue_jobs(const Submitted& submitted, const SlurmSettings& settings, const SweepState& earlier,
                Reporter& reporter);

}  // namespace lexgrid
