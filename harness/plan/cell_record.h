#pragma once

#include <cstddef>

#include "harness/plan/plan.h"
#include "results/store/request.h"

namespace lexgrid {

/// What the database keeps of the cell at this place in the plan.
CellRecord record_of(const Plan& plan, std::size_t place);

/// The dataset's name among the input digests of a cell.
std::string recorded_name(const DatasetInput& dataset);

/// All of the plan's cells, as asked for by one command.
Request request_of(const Plan& plan, const Invocation& asker, bool is_whole);

}  // namespace lexgrid
