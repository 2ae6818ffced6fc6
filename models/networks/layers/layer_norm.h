#pragma once

#include <string>

#include <ATen/core/Tensor.h>

#include "models/networks/layers/options.h"
#include "models/networks/layers/weights.h"

namespace lexgrid {

class LayerNorm {
 public:
  /// With an empty name, it is a norm that the architecture lacks, and leaves its input as it is.
  LayerNorm(const Weights& weights, const std::string& name, const TransformerConfig& config);

  at::Tensor operator()(const at::Tensor& input) const;

 private:
  at::Tensor scale_;
  at::Tensor shift_;
  double epsilon_;
  Placement placement_;
};

}  // namespace lexgrid
