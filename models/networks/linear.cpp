#include "models/networks/linear.h"

#include <optional>
#include <string_view>

#include <ATen/Context.h>
#include <ATen/core/dispatch/Dispatcher.h>
#include <ATen/ops/gelu.h>
#include <ATen/ops/linear.h>

namespace lexgrid {
namespace {

/// libtorch offers its oneDNN kernels through the dispatcher only.
at::Tensor call_onednn(const char* name, const char* overload, std::vector<c10::IValue> arguments) {
  c10::Dispatcher::singleton().findSchemaOrThrow(name, overload).callBoxed(arguments);
  return arguments.front().toTensor();
}

at::Tensor pack(const at::Tensor& weight) {
  if (!weight.is_cpu() || !at::hasMKLDNN()) return weight;
  constexpr std::int64_t typical_rows = 1024;
  return call_onednn("mkldnn::_reorder_linear_weight", "", {weight, typical_rows});
}

at::Tensor packed_linear(const at::Tensor& input, const at::Tensor& weight, const at::Tensor& bias,
                         const char* activation, const char* variant) {
  return call_onednn("mkldnn::_linear_pointwise", "",
                     {input, weight, bias, activation, c10::List<std::optional<at::Scalar>>(), variant});
}

}  // namespace

Linear::Linear(const at::Tensor& weight, at::Tensor bias) : weight_(pack(weight)), bias_(std::move(bias)) {}

at::Tensor Linear::operator()(const at::Tensor& input) const {
  return weight_.is_mkldnn() ? packed_linear(input, weight_, bias_, "none", "") : at::linear(input, weight_, bias_);
}

at::Tensor Linear::activated(const at::Tensor& input, Activation activation) const {
  if (activation == Activation::relu) return (*this)(input).relu_();
  const char* approximation = activation == Activation::gelu_tanh ? "tanh" : "none";
  if (weight_.is_mkldnn()) return packed_linear(input, weight_, bias_, "gelu", approximation);
  return at::gelu((*this)(input), approximation);
}

}  // namespace lexgrid
