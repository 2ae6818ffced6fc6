#pragma once

#include <vector>

#include "core/runtime.h"
#include "harness/cli/command.h"

namespace lexgrid {

/// `own`, then the options that say where and how networks run.
std::vector<Option> with_compute_options(std::vector<Option> own);

/// One for each that `--device` names. Throws for one that is absent.
std::vector<ComputeOptions> chosen_devices(const Arguments& arguments);

/// On the first of them.
Runtime make_runtime(const Arguments& arguments, Reporter& reporter);

}  // namespace lexgrid
