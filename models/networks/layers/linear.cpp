#include "models/networks/layers/linear.h"

#include <ATen/core/dispatch/Dispatcher.h>
#include <ATen/ops/gelu.h>
#include <ATen/ops/linear.h>
#include <ATen/ops/silu.h>

namespace lexgrid {
namespace {

at::ScalarType type_of(Precision precision) {
  if (precision == Precision::bf16) return at::kBFloat16;
  return precision == Precision::fp16 ? at::kHalf : at::kFloat;
}

bool is_gelu(Activation activation) {
  return activation == Activation::gelu || activation == Activation::gelu_tanh;
}

const char* approximation_of(Activation gelu) {
  return gelu == Activation::gelu_tanh ? "tanh" : "none";
}

const char* onednn_name_of(Activation activation) {
  if (is_gelu(activation)) return "gelu";
  if (activation == Activation::relu) return "relu";
  return activation == Activation::silu ? "swish" : "none";
}

/// libtorch offers its oneDNN kernels through the dispatcher only.
at::Tensor call_onednn(const char* name, std::vector<c10::IValue> arguments) {
  c10::Dispatcher::singleton().findSchemaOrThrow(name, "").callBoxed(arguments);
  return arguments.front().toTensor();
}

}  // namespace

Linear::Linear(const at::Tensor& weight, const at::Tensor& bias, const Placement& placement) : placement_(placement) {
  if (placement.kernels != nullptr && placement.precision != Precision::bf16) {
    packed_.emplace(weight, bias, *placement.kernels, placement.precision == Precision::int8);
    return;
  }
  weight_ = weight.to(type_of(placement.precision)).contiguous();
  bias_ = bias.defined() ? bias.to(weight_.scalar_type()) : weight_.new_zeros({weight.size(0)});
  constexpr std::int64_t typical_rows = 1024;
  if (placement.kernels != nullptr) weight_ = call_onednn("mkldnn::_reorder_linear_weight", {weight_, typical_rows});
}

at::Tensor Linear::apply(const at::Tensor& input, Activation activation, const at::Tensor& residual) const {
  if (packed_) return packed_->multiply(input, activation, residual);
  const at::Tensor rows = input.to(bias_.scalar_type());
  at::Tensor output;
  if (weight_.is_mkldnn()) {
    output = call_onednn("mkldnn::_linear_pointwise",
                         {rows, weight_, bias_, onednn_name_of(activation), c10::List<std::optional<at::Scalar>>(),
                          is_gelu(activation) ? approximation_of(activation) : ""});
  } else {
    output = placement_.multiplying([&] { return at::linear(rows, weight_, bias_); });
    if (is_gelu(activation)) at::gelu_(output, approximation_of(activation));
    if (activation == Activation::relu) output.relu_();
    if (activation == Activation::silu) at::silu_(output);
  }
  return residual.defined() ? residual.add(output) : output.to(at::kFloat);
}

at::Tensor products_with(const at::Tensor& matrix, const at::Tensor& rows, const Placement& placement) {
  if (placement.kernels == nullptr) return placement.in_fp32().multiplying([&] { return at::linear(rows, matrix); });
  return PackedWeights(rows, {}, *placement.kernels, false).multiply(matrix, Activation::none, {}).t().contiguous();
}

}  // namespace lexgrid
