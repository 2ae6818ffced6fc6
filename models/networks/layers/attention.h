#pragma once

#include <cstdint>
#include <span>

#include <ATen/core/Tensor.h>

#include "models/networks/layers/transformer.h"
#include "models/networks/placement.h"

namespace lexgrid {

/// Consecutive rows of a packed batch, and how many of them each sequence has.
struct Packed {
  at::Tensor rows;
  std::span<const std::int64_t> lengths;
};

/// A view of consecutive rows as one sequence of the shape {1, heads, length, width of a head}.
at::Tensor by_head(const at::Tensor& rows, std::int64_t start, std::int64_t length, std::int64_t heads);

/// Scaled dot-product attention, in which the queries of each sequence see all of its keys and no others.
at::Tensor attend(const Packed& queries, const Packed& keys, const at::Tensor& values, std::int64_t heads,
                  const Placement& placement);

/// Self-attention of every row, in sequences of these lengths, which must outlive the result.
Attend within_sequences(std::span<const std::int64_t> lengths);

}  // namespace lexgrid
