#pragma once

#include <optional>

#include <ATen/core/Tensor.h>

#include "models/networks/layers/packed_weights.h"
#include "models/networks/placement.h"

namespace lexgrid {

/// x Wᵀ + b, for x with one row a token. It gives the type of its placement's activations.
class Linear {
 public:
  /// The bias may be undefined.
  Linear(const at::Tensor& weight, const at::Tensor& bias, const Placement& placement);

  /// The input in the form that the product reads: narrowed or quantised, row by row. The methods below take it in the
  /// input's place, so that maps with the same input and placement can share this work.
  at::Tensor operand(const at::Tensor& input) const;

  at::Tensor operator()(const at::Tensor& input) const { return apply(input, Activation::none, {}); }
  at::Tensor activated(const at::Tensor& input, Activation activation) const { return apply(input, activation, {}); }
  at::Tensor added_to(const at::Tensor& residual, const at::Tensor& input) const {
    return apply(input, Activation::none, residual);
  }

  const Placement& placement() const { return placement_; }

 private:
  at::Tensor apply(const at::Tensor& input, Activation activation, const at::Tensor& residual) const;

  Placement placement_;
  std::optional<PackedWeights> packed_;
  at::Tensor weight_;
  at::Tensor bias_;
};

/// The product in fp32 of each of a few rows with each row of a large matrix, such as the embeddings, which is not
/// copied.
at::Tensor products_with(const at::Tensor& matrix, const at::Tensor& rows, const Placement& placement);

}  // namespace lexgrid
