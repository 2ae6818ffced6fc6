#pragma once

#include <span>

#include "models/networks/layers/attention.h"

namespace lexgrid {

/// Attends through libtorch's kernel for sequences of one length, which takes any mask and which every device has.
AttentionPattern padded_attention(const Transformer& transformer, std::span<const AttendedSequence> sequences);

}  // namespace lexgrid
