#include "models/networks/layers/attention.h"

#include <algorithm>
#include <span>
#include <utility>

#include <ATen/ops/empty_like.h>

#include "models/networks/layers/packed_attention.h"
#include "models/networks/layers/padded_attention.h"
#include "models/networks/threads.h"

namespace lexgrid {
namespace {

struct KernelAttention {
  at::Tensor operator()(const at::Tensor& queries, const at::Tensor& keys, const at::Tensor& values) const {
    at::Tensor output = at::empty_like(queries);
    const std::int64_t query_stride = queries.size(1);
    const std::int64_t key_stride = keys.size(1);
    const std::int64_t heads = query_stride / width;
    const auto query_starts = starts_of(sequences, &AttendedSequence::queries);
    const auto key_starts = starts_of(sequences, &AttendedSequence::keys);
    in_parallel(std::ssize(sequences) * heads, [&](std::int64_t number) {
      const auto place = static_cast<std::size_t>(number / heads);
      const AttendedSequence& sequence = sequences[place];
      const std::int64_t head = number % heads;
      const std::int64_t query = query_starts[place] * query_stride + head * width;
      const std::int64_t key = key_starts[place] * key_stride + head / (query_stride / key_stride) * width;
      kernels->attend({.queries = {queries.const_data_ptr<float>() + query, query_stride},
                       .keys = {keys.const_data_ptr<float>() + key, key_stride},
                       .values = {values.const_data_ptr<float>() + key, key_stride},
                       .output = {output.data_ptr<float>() + query, query_stride},
                       .query_count = sequence.queries,
                       .key_count = sequence.keys,
                       .width = width,
                       .visible = {sequence.visible.empty() ? nullptr : sequence.visible.data(), sequence.keys}});
    });
    return output;
  }

  const CpuKernels* kernels = nullptr;
  std::int64_t width = 0;
  std::vector<AttendedSequence> sequences;
};

}  // namespace

std::vector<std::int64_t> starts_of(std::span<const AttendedSequence> sequences, SequenceLength length) {
  std::vector<std::int64_t> starts{0};
  for (const auto& sequence : sequences) starts.push_back(starts.back() + sequence.*length);
  return starts;
}

AttentionPattern attention_pattern(const Transformer& transformer, std::vector<AttendedSequence> sequences,
                                   std::optional<std::int64_t> band) {
  if (const CpuKernels* kernels = transformer.placement().kernels)
    return KernelAttention{kernels, transformer.config().head_width(), std::move(sequences)};
  const bool hides_others = std::ranges::any_of(
      sequences, [&](const AttendedSequence& one) { return one.padding > 0 || (!band && !one.visible.empty()); });
  if (hides_others || needs_padding(transformer, band.has_value())) return padded_attention(transformer, sequences);
  return packed_attention(transformer, sequences, band);
}

bool needs_padding(const Transformer& transformer, bool has_band) {
  return transformer.placement().kernels == nullptr && !has_packed_attention(transformer, has_band);
}

}  // namespace lexgrid
