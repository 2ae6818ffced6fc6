#pragma once

#include "harness/plan/plan.h"

namespace lexgrid {

/// Gives the pass the file's words for each instance, as if a model had proposed them. Where the file lacks an instance
/// and its spec does not allow that, the pass gets a problem instead.
void give_lists(const ListsInput& lists, Pass& pass, Reporter& reporter);

}  // namespace lexgrid
