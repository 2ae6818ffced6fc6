#include "models/networks/layers/layer_norm.h"

#include <ATen/ops/empty_like.h>
#include <ATen/ops/layer_norm.h>
#include <ATen/ops/rms_norm.h>

#include "models/networks/threads.h"

namespace lexgrid {

LayerNorm::LayerNorm(const Weights& weights, const std::string& name, const TransformerConfig& config,
                     std::int64_t width)
    : epsilon_(config.norm_epsilon), centered_(!config.rms_norm), placement_(weights.placement()) {
  if (name.empty()) return;
  scale_ = weights.load({name + ".weight", name + ".gamma"}, {width});
  shift_ = config.biases.norm ? weights.load({name + ".bias", name + ".beta"}, {width}) : scale_.new_zeros({width});
  scale_ = scale_.to(placement_.activations());
  shift_ = shift_.to(placement_.activations());
}

at::Tensor LayerNorm::operator()(const at::Tensor& input) const {
  if (!scale_.defined()) return input;
  const at::Tensor rows = input.contiguous().view({-1, scale_.size(0)});
  if (!placement_.is_exact && centered_)
    return at::layer_norm(rows, scale_.sizes(), scale_, shift_, epsilon_).view_as(input);
  if (placement_.kernels == nullptr) return at::rms_norm(rows, scale_.sizes(), scale_, epsilon_).view_as(input);
  const at::Tensor output = at::empty_like(rows);
  const Normalization first{rows.const_data_ptr<float>(),
                            scale_.const_data_ptr<float>(),
                            shift_.const_data_ptr<float>(),
                            output.data_ptr<float>(),
                            rows.size(1),
                            static_cast<float>(epsilon_),
                            centered_};
  for_each_row(rows.size(0), [&](std::int64_t row) {
    Normalization own = first;
    own.input += row * own.width;
    own.output += row * own.width;
    placement_.kernels->normalize(own);
  });
  return output.view_as(input);
}

}  // namespace lexgrid
