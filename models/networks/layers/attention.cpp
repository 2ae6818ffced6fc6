#include "models/networks/layers/attention.h"

#include <algorithm>
#include <numeric>
#include <vector>

#include <ATen/ops/empty_like.h>
#include <ATen/ops/scaled_dot_product_attention.h>
#include <ATen/ops/tensor.h>

#include "models/networks/threads.h"

namespace lexgrid {
namespace {

std::vector<std::int64_t> starts_of(std::span<const std::int64_t> lengths) {
  std::vector<std::int64_t> starts(lengths.size());
  std::exclusive_scan(lengths.begin(), lengths.end(), starts.begin(), std::int64_t{0});
  return starts;
}

at::Tensor attend_packed(const Packed& queries, const Packed& keys, const at::Tensor& values, std::int64_t heads,
                         const CpuKernels& kernels) {
  at::Tensor output = at::empty_like(queries.rows);
  const std::int64_t stride = output.size(1);
  const auto query_starts = starts_of(queries.lengths);
  const auto key_starts = starts_of(keys.lengths);
  in_parallel(std::ssize(key_starts) * heads, [&](std::int64_t number) {
    const auto sequence = static_cast<std::size_t>(number / heads);
    const std::int64_t column = number % heads * (stride / heads);
    const std::int64_t query = query_starts[sequence] * stride + column;
    const std::int64_t key = key_starts[sequence] * stride + column;
    kernels.attend({.queries = {queries.rows.const_data_ptr<float>() + query, stride},
                    .keys = {keys.rows.const_data_ptr<float>() + key, stride},
                    .values = {values.const_data_ptr<float>() + key, stride},
                    .output = {output.data_ptr<float>() + query, stride},
                    .query_count = queries.lengths[sequence],
                    .key_count = keys.lengths[sequence],
                    .width = stride / heads});
  });
  return output;
}

/// Gives every sequence the length of the longest, by repeating its first row.
struct Padding {
  Padding(std::span<const std::int64_t> lengths, at::Device device)
      : sequences(std::ssize(lengths)), longest(std::ranges::max(lengths)) {
    std::vector<std::int64_t> padded;
    std::vector<std::int64_t> real;
    for (const std::int64_t length : lengths) {
      const std::int64_t start = std::ssize(real);
      for (std::int64_t place = 0; place < longest; ++place) {
        if (place < length) real.push_back(std::ssize(padded));
        padded.push_back(start + (place < length ? place : 0));
      }
    }
    // These copies do not block, so that the device's queue stays full.
    sources = at::tensor(padded).to(device, at::kLong, true);
    kept = at::tensor(real).to(device, at::kLong, true);
  }

  /// Returns the rows in the shape {sequences, heads, longest, width of a head}.
  at::Tensor pad(const at::Tensor& rows, std::int64_t heads) const {
    return rows.index_select(0, sources).view({sequences, longest, heads, -1}).transpose(1, 2);
  }

  std::int64_t sequences;
  std::int64_t longest;
  at::Tensor sources;
  at::Tensor kept;
};

/// One fused kernel for the whole batch, since a GPU would spend longer on starting one for each sequence.
at::Tensor attend_padded(const Packed& queries, const Packed& keys, const at::Tensor& values, std::int64_t heads) {
  const Padding of_queries(queries.lengths, values.device());
  const Padding of_keys(keys.lengths, values.device());
  const at::Tensor visible = values.new_zeros({of_keys.sources.size(0)}, at::kBool)
                                 .index_fill_(0, of_keys.kept, true)
                                 .view({of_keys.sequences, 1, 1, of_keys.longest});
  return at::scaled_dot_product_attention(of_queries.pad(queries.rows, heads), of_keys.pad(keys.rows, heads),
                                          of_keys.pad(values, heads), visible)
      .transpose(1, 2)
      .reshape({-1, values.size(1)})
      .index_select(0, of_queries.kept);
}

}  // namespace

at::Tensor by_head(const at::Tensor& rows, std::int64_t start, std::int64_t length, std::int64_t heads) {
  return rows.narrow(0, start, length).view({1, length, heads, -1}).transpose(1, 2);
}

at::Tensor attend(const Packed& queries, const Packed& keys, const at::Tensor& values, std::int64_t heads,
                  const Placement& placement) {
  return placement.kernels == nullptr ? attend_padded(queries, keys, values, heads)
                                      : attend_packed(queries, keys, values, heads, *placement.kernels);
}

Attend within_sequences(std::span<const std::int64_t> lengths) {
  return [lengths](const AttentionBlock& block, const at::Tensor& rows) {
    return attend({block.query(rows), lengths}, {block.key(rows), lengths}, block.value(rows), block.heads,
                  block.query.placement());
  };
}

}  // namespace lexgrid
