#pragma once

#include "core/runtime.h"
#include "harness/plan/plan.h"
#include "harness/run/schedule.h"
#include "results/run_writer.h"

namespace lexgrid {

/// Stores each cell as soon as it is done. A cell that fails is stored as failed and spares the others.
/// Throws only where the database cannot be written.
void run_schedule(const Plan& plan, const Schedule& schedule, RunWriter& writer, Runtime& runtime);

}  // namespace lexgrid
