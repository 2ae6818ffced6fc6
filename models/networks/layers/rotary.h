#pragma once

#include <cstdint>

#include <ATen/core/Tensor.h>

#include "models/networks/layers/options.h"

namespace lexgrid {

/// Rotary position embeddings. Copies share their tables.
class Rotary {
 public:
  /// This one, and one without rates, leave their input as it is.
  Rotary() = default;
  Rotary(const RotaryConfig& config, std::int64_t positions, at::Device device);

  /// Turns each head of each row by the row's place.
  at::Tensor operator()(const at::Tensor& rows, const at::Tensor& places) const;

 private:
  // Both have the shape {positions, 1, 2, half the width of a head}. The sines of a head's first half are negated.
  at::Tensor cosines_;
  at::Tensor sines_;
};

}  // namespace lexgrid
