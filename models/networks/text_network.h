#pragma once

#include <memory>

#include "models/networks/placement.h"

namespace lexgrid {

/// See Backend::load_text_network.
std::unique_ptr<TextNetwork> load_text_network(const TextConfig& config, const Checkpoint& checkpoint,
                                               const Placement& placement);

}  // namespace lexgrid
