#include "models/networks/layers/padded_attention.h"

#include <algorithm>
#include <limits>

#include <ATen/ops/scaled_dot_product_attention.h>
#include <ATen/ops/zeros.h>

#include "models/networks/layers/tensors.h"

namespace lexgrid {
namespace {

/// Gives every sequence the length of the longest, by repeating its first row.
class Padding {
 public:
  Padding(std::span<const AttendedSequence> sequences, SequenceLength length, at::Device device)
      : longest_((*std::ranges::max_element(sequences, {}, length)).*length) {
    std::vector<std::int64_t> sources;
    std::vector<std::int64_t> real;
    for (const auto& sequence : sequences) {
      const std::int64_t start = std::ssize(real);
      for (std::int64_t place = 0; place < longest_; ++place) {
        if (place < sequence.*length) real.push_back(std::ssize(sources));
        sources.push_back(start + (place < sequence.*length ? place : 0));
      }
    }
    if (real.size() == sources.size()) return;
    sources_ = indices_on(device, sources);
    real_ = indices_on(device, real);
  }

  std::int64_t longest() const { return longest_; }
  at::Tensor added_to(const at::Tensor& rows) const { return real_.defined() ? rows.index_select(0, sources_) : rows; }
  at::Tensor taken_from(const at::Tensor& rows) const { return real_.defined() ? rows.index_select(0, real_) : rows; }

 private:
  std::int64_t longest_;
  // Both are undefined where the sequences are of one length already.
  at::Tensor sources_;
  at::Tensor real_;
};

/// What is added to the scores, in the shape {sequences, 1, queries or 1, keys}. libtorch would convert a mask of
/// booleans to this in every layer, and would copy it unless its rows are aligned.
at::Tensor additive_mask(std::span<const AttendedSequence> sequences, std::int64_t queries, std::int64_t keys,
                         const Placement& placement) {
  const bool differs_by_query = std::ranges::any_of(sequences, [](auto& one) { return !one.visible.empty(); });
  const std::int64_t aligned = (keys + 15) / 16 * 16;
  const at::Tensor visible = at::zeros({std::ssize(sequences), 1, differs_by_query ? queries : 1, aligned}, at::kBool);
  bool* row = visible.data_ptr<bool>();
  for (const AttendedSequence& sequence : sequences) {
    for (std::int64_t query = 0; query < visible.size(2); ++query, row += aligned) {
      if (!sequence.visible.empty() && query < sequence.queries) {
        std::copy_n(sequence.visible.begin() + query * sequence.keys, sequence.keys - sequence.padding, row);
      } else {
        std::fill_n(row, sequence.keys - sequence.padding, true);
      }
    }
  }
  const at::Tensor hidden = sent_to(placement.device, visible).logical_not();
  return at::zeros(hidden.sizes(), hidden.options().dtype(placement.activations()))
      .masked_fill_(hidden, -std::numeric_limits<float>::infinity())
      .narrow(3, 0, keys);
}

}  // namespace

AttentionPattern padded_attention(const Transformer& transformer, std::span<const AttendedSequence> sequences) {
  const Placement& placement = transformer.placement();
  const Padding of_queries(sequences, &AttendedSequence::queries, placement.device);
  const Padding of_keys(sequences, &AttendedSequence::keys, placement.device);
  const at::Tensor mask = additive_mask(sequences, of_queries.longest(), of_keys.longest(), placement);
  const std::int64_t heads = transformer.config().heads;
  const std::int64_t width = transformer.config().head_width();
  return [=](const at::Tensor& queries, const at::Tensor& keys, const at::Tensor& values) {
    const auto by_head = [&](const at::Tensor& rows) {
      const std::int64_t own_heads = rows.size(1) / width;
      if (own_heads == heads) return rows.view({mask.size(0), -1, heads, width}).transpose(1, 2);
      return rows.view({mask.size(0), -1, own_heads, 1, width})
          .expand({-1, -1, -1, heads / own_heads, -1})
          .flatten(2, 3)
          .transpose(1, 2);
    };
    const at::Tensor attended =
        at::scaled_dot_product_attention(by_head(of_queries.added_to(queries)), by_head(of_keys.added_to(keys)),
                                         by_head(of_keys.added_to(values)), mask);
    return of_queries.taken_from(attended.transpose(1, 2).reshape({-1, queries.size(1)}));
  };
}

}  // namespace lexgrid
