#pragma once

#include <ATen/core/Tensor.h>

#include "models/networks/kernels/kernels.h"
#include "models/networks/placement.h"

namespace lexgrid {

/// A weight matrix and its bias, laid out once for the CPU's kernels.
class PackedWeights {
 public:
  /// The bias may be undefined.
  PackedWeights(const at::Tensor& weight, const at::Tensor& bias, const Placement& placement);

  /// See Linear::operand.
  at::Tensor operand(const at::Tensor& input) const;
  /// activation(x Wᵀ + b) + residual, in fp32. The residual may be undefined.
  at::Tensor multiply(const at::Tensor& input, Activation activation, const at::Tensor& residual) const;

 private:
  void quantise(const at::Tensor& weight, std::int64_t first_row);
  void multiply_block(const Product& product, const at::Tensor& operand, const Block& block) const;

  const CpuKernels* kernels_;
  Precision precision_;
  /// The inputs, which in bf16 are padded to an even number.
  std::int64_t depth_;
  std::int64_t outputs_;
  /// The outputs, padded to whole panels.
  std::int64_t columns_;
  at::Tensor bias_;
  at::Tensor panels_;
  // These are the arrays of Int8Weights, and are undefined in other precisions.
  at::Tensor fine_;
  at::Tensor scales_;
  at::Tensor sums_;
};

}  // namespace lexgrid
