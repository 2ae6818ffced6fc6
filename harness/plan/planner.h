#pragma once

#include "harness/plan/plan.h"

namespace lexgrid {

/// Reads, digests and checks all that the experiment's cells need. An input that fails stops only its own cells.
Plan make_plan(const Experiment& experiment, const InputOptions& options, Reporter& reporter);

/// Plans the experiment's systems for one sentence in the place of their datasets. Their rankers are trained just as
/// for a run. Nothing is scored, so the sentence may be one that they learn from.
Plan make_plan_for(const Instance& instance, const Experiment& experiment, Reporter& reporter);

}  // namespace lexgrid
