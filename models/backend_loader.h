#pragma once

#include "core/runtime.h"
#include "models/networks/backend.h"

namespace lexgrid {

/// Opens the module that holds libtorch on the first call, and keeps it for the life of the process.
const Backend& load_backend();

/// Also sets the number of threads, which loading a network uses too.
Processor processor_for(const ComputeOptions& options);

}  // namespace lexgrid
