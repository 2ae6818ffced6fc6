#include "models/networks/layers/rotary.h"

#include <cmath>
#include <vector>

#include <ATen/ops/cat.h>
#include <ATen/ops/tensor.h>

namespace lexgrid {

Rotary::Rotary(const RotaryConfig& config, std::int64_t positions, const Placement& placement) {
  if (config.rates.empty()) return;
  std::vector<float> cosines;
  std::vector<float> sines;
  for (std::int64_t position = 0; position < positions; ++position) {
    for (const float rate : config.rates) {
      // The models were trained on angles that are rounded to floats.
      const double angle = static_cast<float>(position) * rate;
      cosines.push_back(static_cast<float>(config.scale * std::cos(angle)));
      sines.push_back(static_cast<float>(config.scale * std::sin(angle)));
    }
  }
  const at::Tensor cosine = at::tensor(cosines).view({positions, 1, 1, -1});
  const at::Tensor sine = at::tensor(sines).view_as(cosine);
  cosines_ = at::cat({cosine, cosine}, 2).to(placement.device, placement.activations());
  sines_ = at::cat({sine.neg(), sine}, 2).to(placement.device, placement.activations());
}

Rotary Rotary::at_places(const at::Tensor& places) const {
  Rotary chosen;
  if (!cosines_.defined()) return chosen;
  chosen.cosines_ = cosines_.index_select(0, places);
  chosen.sines_ = sines_.index_select(0, places);
  return chosen;
}

at::Tensor Rotary::operator()(const at::Tensor& rows) const {
  if (!cosines_.defined()) return rows;
  const at::Tensor halves = rows.unflatten(1, {-1, 2, cosines_.size(3)});
  // Products and their sum are separate operations, which round alike on every processor.
  return halves.flip(2).mul_(sines_).add_(halves.mul(cosines_)).view_as(rows);
}

}  // namespace lexgrid
