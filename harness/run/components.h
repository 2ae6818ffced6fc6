#pragma once

#include "harness/plan/plan.h"
#include "strategies/system.h"

// A component is built once for a runtime, after its resources are trained, and is shared by all cells that have it.
// One that cannot be built is not tried again: every call that needs it throws the same error.
namespace lexgrid {

Generator& generator_of(const Pass& pass, Runtime& runtime);

System system_of(const Plan& plan, const Cell& cell, Runtime& runtime);

/// Builds all of the cell that can be built before any pass has run, which is all but the rankers that have trees still
/// to learn. For those it builds the systems that they will learn from.
void build_ahead(const Plan& plan, const Cell& cell, Runtime& runtime);

}  // namespace lexgrid
