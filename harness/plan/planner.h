#pragma once

#include "harness/plan/plan.h"

namespace lexgrid {

/// Reads, digests and checks all that the experiment's cells need. An input that fails stops only its own cells.
Plan make_plan(const Experiment& experiment, const InputOptions& options, Reporter& reporter);

/// Plans the experiment's systems for these instances in the place of their datasets. There is at least one, and all
/// are of one language. Rankers are trained just as for a run. Nothing is scored, so they may learn from these
/// sentences.
Plan make_plan_for(std::vector<Instance> instances, const Experiment& experiment, Reporter& reporter);

}  // namespace lexgrid
