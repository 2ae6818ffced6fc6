#pragma once

#include "models/networks/backend.h"

namespace lexgrid {

/// Opens the module that holds libtorch on the first call, and keeps it for the life of the process.
const Backend& load_backend();

}  // namespace lexgrid
