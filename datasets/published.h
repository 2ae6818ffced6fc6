#pragma once

#include <optional>
#include <span>

#include "core/io/rows/rows.h"
#include "datasets/gold.h"

namespace lexgrid {

/// The organisers' rule, if these rows are one of the datasets of TSAR-2022, MLSP 2024 or LexMTurk. A dataset is known
/// by the set of its targets, so in any file, layout and order of rows.
std::optional<ScoringRule> rule_of_published(std::span<const Row> rows);

}  // namespace lexgrid
