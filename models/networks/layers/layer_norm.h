#pragma once

#include <string>

#include <ATen/core/Tensor.h>

#include "models/networks/layers/options.h"
#include "models/networks/layers/weights.h"

namespace lexgrid {

/// A layer normalisation, or RMSNorm.
class LayerNorm {
 public:
  /// With an empty name, it is a norm that the architecture lacks, and leaves its input as it is.
  LayerNorm(const Weights& weights, const std::string& name, const TransformerConfig& config, std::int64_t width);
  LayerNorm(const Weights& weights, const std::string& name, const TransformerConfig& config)
      : LayerNorm(weights, name, config, config.width) {}

  /// Normalizes each run of the norm's width, so one of a head's width treats the heads of a row apart.
  at::Tensor operator()(const at::Tensor& input) const;

 private:
  at::Tensor scale_;
  at::Tensor shift_;
  double epsilon_;
  bool centered_;
  Placement placement_;
};

}  // namespace lexgrid
