#pragma once

#include <string>

namespace lexgrid {

/// A JSON Schema of experiment files, from the registries. It describes the grid in full, and other blocks by name.
std::string experiment_schema();

}  // namespace lexgrid
