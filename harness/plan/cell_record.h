#pragma once

#include <cstddef>

#include "harness/plan/plan.h"

namespace lexgrid {

/// What the database keeps of the cell at this place in the plan.
CellRecord record_of(const Plan& plan, std::size_t place);

}  // namespace lexgrid
