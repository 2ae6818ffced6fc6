#pragma once

#include "core/runtime.h"
#include "harness/plan/inputs.h"
#include "models/trained_file.h"

namespace lexgrid {

/// For an input with lessons: runs their generators and filters, and fits the ranker's trees to the gold.
TrainedFile learn(const Input& input, Runtime& runtime);

}  // namespace lexgrid
