#pragma once

#include <ATen/core/Tensor.h>

#include "models/networks/backend.h"

namespace lexgrid {

/// x Wᵀ + b, for x with one row a token. On the CPU the weights are packed once, for oneDNN.
class Linear {
 public:
  Linear(const at::Tensor& weight, at::Tensor bias);

  at::Tensor operator()(const at::Tensor& input) const;
  at::Tensor activated(const at::Tensor& input, Activation activation) const;

 private:
  at::Tensor weight_;
  at::Tensor bias_;
};

}  // namespace lexgrid
