#include "models/networks/layers/attention.h"

#include <algorithm>
#include <span>
#include <utility>

#include <ATen/ops/empty_like.h>
#include <ATen/ops/scaled_dot_product_attention.h>
#include <ATen/ops/zeros.h>

#include "models/networks/layers/tensors.h"
#include "models/networks/threads.h"

namespace lexgrid {
namespace {

using SequenceLength = std::int64_t AttentionPattern::Sequence::*;

std::vector<std::int64_t> starts_of(std::span<const AttentionPattern::Sequence> sequences, SequenceLength length) {
  std::vector<std::int64_t> starts{0};
  for (const auto& sequence : sequences) starts.push_back(starts.back() + sequence.*length);
  return starts;
}

/// Gives every sequence the length of the longest, by repeating its first row.
struct Padding {
  Padding(std::span<const AttentionPattern::Sequence> sequences, SequenceLength length)
      : longest(std::ranges::max(sequences, {}, length).*length) {
    for (const auto& sequence : sequences) {
      const std::int64_t start = std::ssize(real);
      for (std::int64_t place = 0; place < longest; ++place) {
        if (place < sequence.*length) real.push_back(std::ssize(rows));
        rows.push_back(start + (place < sequence.*length ? place : 0));
      }
    }
  }

  std::int64_t longest;
  std::vector<std::int64_t> rows;
  std::vector<std::int64_t> real;
};

}  // namespace

at::Tensor by_head(const at::Tensor& rows, std::int64_t start, std::int64_t length, std::int64_t heads) {
  return rows.narrow(0, start, length).view({1, length, heads, -1}).transpose(1, 2);
}

AttentionPattern::AttentionPattern(std::vector<Sequence> sequences, const Placement& placement)
    : sequences_(std::move(sequences)), kernels_(placement.kernels) {
  if (kernels_ != nullptr) return;
  const Padding of_queries(sequences_, &Sequence::queries);
  const Padding of_keys(sequences_, &Sequence::keys);
  query_rows_ = indices_on(placement.device, of_queries.rows);
  key_rows_ = indices_on(placement.device, of_keys.rows);
  real_queries_ = indices_on(placement.device, of_queries.real);

  const bool has_masks = std::ranges::any_of(sequences_, [](const Sequence& one) { return one.visible.defined(); });
  const at::Tensor visible =
      at::zeros({std::ssize(sequences_), 1, has_masks ? of_queries.longest : 1, of_keys.longest}, at::kBool);
  bool* row = visible.data_ptr<bool>();
  for (const Sequence& sequence : sequences_) {
    for (std::int64_t query = 0; query < visible.size(2); ++query, row += of_keys.longest) {
      if (sequence.visible.defined() && query < sequence.queries) {
        std::copy_n(sequence.visible.const_data_ptr<bool>() + query * sequence.visible.stride(0), sequence.keys, row);
      } else {
        std::fill_n(row, sequence.keys, true);
      }
    }
  }
  visible_ = visible.to(placement.device, at::kBool, true);
}

at::Tensor AttentionPattern::operator()(const at::Tensor& queries, const at::Tensor& keys, const at::Tensor& values,
                                        std::int64_t heads) const {
  return kernels_ == nullptr ? padded(queries, keys, values, heads) : with_kernels(queries, keys, values, heads);
}

at::Tensor AttentionPattern::with_kernels(const at::Tensor& queries, const at::Tensor& keys, const at::Tensor& values,
                                          std::int64_t heads) const {
  at::Tensor output = at::empty_like(queries);
  const std::int64_t query_stride = queries.size(1);
  const std::int64_t key_stride = keys.size(1);
  const std::int64_t width = query_stride / heads;
  const auto query_starts = starts_of(sequences_, &Sequence::queries);
  const auto key_starts = starts_of(sequences_, &Sequence::keys);
  in_parallel(std::ssize(sequences_) * heads, [&](std::int64_t number) {
    const auto place = static_cast<std::size_t>(number / heads);
    const Sequence& sequence = sequences_[place];
    const std::int64_t head = number % heads;
    const std::int64_t query = query_starts[place] * query_stride + head * width;
    const std::int64_t key = key_starts[place] * key_stride + head / (query_stride / key_stride) * width;
    Attention attention{.queries = {queries.const_data_ptr<float>() + query, query_stride},
                        .keys = {keys.const_data_ptr<float>() + key, key_stride},
                        .values = {values.const_data_ptr<float>() + key, key_stride},
                        .output = {output.data_ptr<float>() + query, query_stride},
                        .query_count = sequence.queries,
                        .key_count = sequence.keys,
                        .width = width};
    if (sequence.visible.defined())
      attention.visible = {sequence.visible.const_data_ptr<bool>(), sequence.visible.stride(0)};
    kernels_->attend(attention);
  });
  return output;
}

// One fused kernel takes the whole batch, since a GPU would spend longer on starting one for each sequence.
at::Tensor AttentionPattern::padded(const at::Tensor& queries, const at::Tensor& keys, const at::Tensor& values,
                                    std::int64_t heads) const {
  const std::int64_t width = queries.size(1) / heads;
  const auto pad = [&](const at::Tensor& rows, const at::Tensor& sources) {
    const std::int64_t own_heads = rows.size(1) / width;
    return rows.index_select(0, sources)
        .view({visible_.size(0), -1, own_heads, 1, width})
        .expand({-1, -1, -1, heads / own_heads, -1})
        .flatten(2, 3)
        .transpose(1, 2);
  };
  return at::scaled_dot_product_attention(pad(queries, query_rows_), pad(keys, key_rows_), pad(values, key_rows_),
                                          visible_)
      .transpose(1, 2)
      .reshape({-1, queries.size(1)})
      .index_select(0, real_queries_);
}

}  // namespace lexgrid
