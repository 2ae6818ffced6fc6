#pragma once

#include <span>
#include <string>
#include <vector>

#include "core/parameters.h"
#include "harness/plan/inputs.h"

namespace lexgrid {

/// Returns the rows of `source` that a prompt may show while `scored` are being scored: those that have their target in
/// their sentence and some gold, and whose sentence they lack. Throws where there is none.
std::vector<WorkedExample> worked_examples(const DatasetInput& source, std::span<const DatasetInput* const> scored);

std::string digest_of(std::span<const WorkedExample> examples);

}  // namespace lexgrid
