#include "models/networks/layers.h"

#include <ATen/ops/empty_like.h>
#include <ATen/ops/layer_norm.h>
#include <ATen/ops/scaled_dot_product_attention.h>

namespace lexgrid {
namespace {

/// Each sequence attends to itself alone, so nothing is padded or masked.
at::Tensor attend(const Packed& queries, const Packed& keys, const at::Tensor& values, std::int64_t heads) {
  const auto by_head = [heads](const at::Tensor& rows, std::int64_t start, std::int64_t length) {
    return rows.narrow(0, start, length).view({1, length, heads, -1}).transpose(1, 2);
  };
  at::Tensor output = at::empty_like(queries.rows);
  std::int64_t query_start = 0;
  std::int64_t key_start = 0;
  for (std::size_t sequence = 0; sequence < keys.lengths.size(); ++sequence) {
    const std::int64_t query_count = queries.lengths[sequence];
    const std::int64_t key_count = keys.lengths[sequence];
    by_head(output, query_start, query_count)
        .copy_(at::scaled_dot_product_attention(by_head(queries.rows, query_start, query_count),
                                                by_head(keys.rows, key_start, key_count),
                                                by_head(values, key_start, key_count)));
    query_start += query_count;
    key_start += key_count;
  }
  return output;
}

}  // namespace

at::Tensor LayerNorm::operator()(const at::Tensor& input) const {
  return at::layer_norm(input, scale.sizes(), scale, shift, epsilon);
}

at::Tensor EncoderLayer::operator()(const Packed& input, const Packed& wanted) const {
  const at::Tensor attended =
      attend({query(wanted.rows), wanted.lengths}, {key(input.rows), input.lengths}, value(input.rows), heads);
  const at::Tensor states = attention_norm(attention_output(attended).add_(wanted.rows));
  return output_norm(contract(expand.activated(states, activation)).add_(states));
}

}  // namespace lexgrid
