#pragma once

#include <cstdint>

#include <ATen/core/Tensor.h>

#include "models/networks/layers/options.h"
#include "models/networks/placement.h"

namespace lexgrid {

/// Rotary position embeddings, with a row for each position. Copies share their tables.
class Rotary {
 public:
  /// This one, and one without rates, leave their input as it is.
  Rotary() = default;
  Rotary(const RotaryConfig& config, std::int64_t positions, const Placement& placement);

  /// Has a row for each of these places instead.
  Rotary at_places(const at::Tensor& places) const;
  /// Turns each head of each row by the angles of its own row of that number.
  at::Tensor operator()(const at::Tensor& rows) const;

 private:
  // Both have the shape {rows, 1, 2, half the width of a head}. The sines of a head's first half are negated.
  at::Tensor cosines_;
  at::Tensor sines_;
};

}  // namespace lexgrid
