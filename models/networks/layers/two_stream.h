#pragma once

#include <span>

#include "models/networks/backend.h"
#include "models/networks/layers/transformer.h"

namespace lexgrid {

/// Runs XLNet's two streams of attention, over relative positions, and returns the query stream's last state for each
/// sequence. That stream starts as `first_query`, runs at the slot, and sees all else. The content stream sees the slot
/// only in a sequence that has a target.
at::Tensor two_stream_states(const Transformer& encoder, const at::Tensor& first_query,
                             std::span<const MaskedSequence> batch);

}  // namespace lexgrid
