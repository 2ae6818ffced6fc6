#pragma once

#include <cstdint>
#include <span>

#include <ATen/core/Tensor.h>

#include "models/networks/placement.h"

namespace lexgrid {

/// Consecutive rows of a packed batch, and how many of them each sequence has.
struct Packed {
  at::Tensor rows;
  std::span<const std::int64_t> lengths;
};

/// A view of consecutive rows as one sequence of the shape {1, heads, length, width of a head}.
at::Tensor by_head(const at::Tensor& rows, std::int64_t start, std::int64_t length, std::int64_t heads);

/// Each sequence attends to itself alone.
at::Tensor attend(const Packed& queries, const Packed& keys, const at::Tensor& values, std::int64_t heads,
                  const Placement& placement);

}  // namespace lexgrid
