#include "models/networks/layers/linear.h"

#include <ATen/ops/gelu.h>
#include <ATen/ops/linear.h>
#include <ATen/ops/silu.h>

#include "models/networks/layers/tensors.h"

namespace lexgrid {

Linear::Linear(const at::Tensor& weight, const at::Tensor& bias, const Placement& placement) : placement_(placement) {
  if (placement.kernels != nullptr) {
    packed_.emplace(weight, bias, placement);
    return;
  }
  weight_ = operand(weight).contiguous();
  if (bias.defined()) bias_ = operand(bias);
}

at::Tensor Linear::operand(const at::Tensor& input) const {
  return packed_ ? packed_->operand(input) : in_type(input, placement_.activations());
}

at::Tensor Linear::apply(const at::Tensor& input, Activation activation, const at::Tensor& residual) const {
  if (packed_) return packed_->multiply(input, activation, residual);
  at::Tensor output = placement_.multiplying([&] { return at::linear(operand(input), weight_, bias_); });
  if (activation == Activation::gelu) at::gelu_(output);
  if (activation == Activation::gelu_tanh) at::gelu_(output, "tanh");
  if (activation == Activation::relu) output.relu_();
  if (activation == Activation::silu) at::silu_(output);
  return residual.defined() ? output.add_(residual) : output;
}

at::Tensor products_with(const at::Tensor& matrix, const at::Tensor& rows, const Placement& placement) {
  if (placement.kernels == nullptr) return placement.in_fp32().multiplying([&] { return at::linear(rows, matrix); });
  return PackedWeights(rows, {}, placement.in_fp32()).multiply(matrix, Activation::none, {}).t().contiguous();
}

}  // namespace lexgrid
