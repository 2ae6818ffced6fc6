#pragma once

#include <span>

#include "results/tables/style.h"

namespace lexgrid {

/// For each setting that varies among the systems, how much of the variance of `scores` it accounts for by itself.
Sheet importance_sheet(std::span<const ScoredSystem> systems, std::span<const double> scores, const Metric& metric,
                       const Style& style);

}  // namespace lexgrid
