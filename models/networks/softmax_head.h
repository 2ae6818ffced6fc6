#pragma once

#include <vector>

#include "models/networks/backend.h"

namespace lexgrid {

/// See Backend::fit_head.
std::vector<float> fit_softmax_head(const HeadProblem& problem);

}  // namespace lexgrid
