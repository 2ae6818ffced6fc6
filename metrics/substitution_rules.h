#pragma once

#include <span>
#include <string>

#include "metrics/judgement.h"

namespace lexgrid {

/// What `judge` does under the rules ls07 and swords.
Judgement judge_substitution(std::span<const std::string> predictions, const Gold& gold,
                             const SubstitutionAnswer& answer);

}  // namespace lexgrid
