#pragma once

#include <cstdint>
#include <optional>
#include <span>

#include "models/networks/layers/attention.h"

// libtorch's fused kernels for sequences of different lengths, which it has on a GPU. They take no mask.
namespace lexgrid {

bool has_packed_attention(const Transformer& transformer, bool has_band);

AttentionPattern packed_attention(const Transformer& transformer, std::span<const AttendedSequence> sequences,
                                  std::optional<std::int64_t> band);

}  // namespace lexgrid
