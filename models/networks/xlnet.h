#pragma once

#include "models/networks/placement.h"

namespace lexgrid {

/// XLNet with its language-model head, without memory or token types. The query stream runs at the slot and sees all
/// else. The content stream sees the slot only in a sequence that has a target.
std::unique_ptr<MaskedNetwork> load_xlnet(const EncoderConfig& config, const Checkpoint& checkpoint,
                                          const Placement& placement);

}  // namespace lexgrid
