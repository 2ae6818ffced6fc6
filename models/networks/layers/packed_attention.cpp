#include "models/networks/layers/packed_attention.h"

#include <algorithm>

#include <ATen/Context.h>
#include <ATen/core/dispatch/Dispatcher.h>
#include <ATen/ops/_efficient_attention_forward.h>
#include <ATen/ops/_flash_attention_forward.h>
#include <ATen/ops/tensor.h>

#include "models/networks/cuda_driver.h"
#include "models/networks/layers/tensors.h"

namespace lexgrid {
namespace {

/// Whether the device has the operator, and the operator takes such heads.
bool can_call(const char* name, const Transformer& transformer) {
  const TransformerConfig& config = transformer.config();
  const auto device = transformer.placement().device.is_cuda() ? c10::DispatchKey::CUDA : c10::DispatchKey::CPU;
  return config.head_width() % 8 == 0 && config.head_width() <= 256 && config.key_width() == config.query_width() &&
         c10::Dispatcher::singleton().findSchemaOrThrow(name, "").hasKernelForDispatchKey(device);
}

bool has_flash_attention(const Transformer& transformer) {
  const Placement& placement = transformer.placement();
  return placement.activations() != at::kFloat && at::globalContext().userEnabledFlashSDP() &&
         (!placement.device.is_cuda() || is_ampere_or_later(placement.device.index())) &&
         can_call("aten::_flash_attention_forward", transformer);
}

/// The queries or the keys of a batch, as the kernels are told of them.
struct Extents {
  Extents(std::span<const AttendedSequence> sequences, SequenceLength length, at::Device device)
      : starts(sent_to(device, at::tensor(starts_of(sequences, length)).to(at::kInt))),
        longest((*std::ranges::max_element(sequences, {}, length)).*length) {}

  at::Tensor starts;
  std::int64_t longest;
};

}  // namespace

bool has_packed_attention(const Transformer& transformer, bool has_band) {
  return has_flash_attention(transformer) || (!has_band && at::globalContext().userEnabledMemEfficientSDP() &&
                                              can_call("aten::_efficient_attention_forward", transformer));
}

AttentionPattern packed_attention(const Transformer& transformer, std::span<const AttendedSequence> sequences,
                                  std::optional<std::int64_t> band) {
  const Extents of_queries(sequences, &AttendedSequence::queries, transformer.placement().device);
  const Extents of_keys(sequences, &AttendedSequence::keys, transformer.placement().device);
  const std::int64_t width = transformer.config().head_width();
  const bool is_flash = has_flash_attention(transformer);
  return [=](const at::Tensor& queries, const at::Tensor& keys, const at::Tensor& values) {
    constexpr double dropout = 0;
    if (is_flash) {
      const auto heads = [&](const at::Tensor& rows) { return rows.view({rows.size(0), -1, width}); };
      const auto outputs =
          at::_flash_attention_forward(heads(queries), heads(keys), heads(values), of_queries.starts, of_keys.starts,
                                       of_queries.longest, of_keys.longest, dropout, /*is_causal=*/false,
                                       /*return_debug_mask=*/false, /*scale=*/std::optional<double>(), band, band);
      return std::get<0>(outputs).reshape_as(queries);
    }
    const auto heads = [&](const at::Tensor& rows) { return rows.view({1, rows.size(0), -1, width}); };
    const auto outputs = at::_efficient_attention_forward(heads(queries), heads(keys), heads(values), /*bias=*/{},
                                                          of_queries.starts, of_keys.starts, of_queries.longest,
                                                          of_keys.longest, dropout, /*custom_mask_type=*/0);
    return std::get<0>(outputs).reshape_as(queries);
  };
}

}  // namespace lexgrid
