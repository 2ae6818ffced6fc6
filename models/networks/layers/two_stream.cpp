#include "models/networks/layers/two_stream.h"

#include <algorithm>
#include <cmath>
#include <limits>
#include <stdexcept>

#include <ATen/ATen.h>

#include "models/networks/layers/attention.h"
#include "models/networks/layers/tensors.h"

namespace lexgrid {
namespace {

/// How some rows of one sequence see its tokens. Both tensors have a row for each of them and a column for each token.
struct Visibility {
  /// The row of the encoded distances that holds each distance.
  at::Tensor distances;
  at::Tensor blocked;

  std::int64_t rows() const { return distances.size(0); }
  std::int64_t tokens() const { return distances.size(1); }
};

/// The sinusoids of the distances from 1 - `longest` to `longest` - 1.
at::Tensor encode_distances(std::int64_t longest, std::int64_t width, const Placement& placement) {
  const at::Tensor rates = 1 / at::pow(10000, placement.widened(at::arange(0, width, 2, at::kFloat)) / width);
  const at::Tensor angles = at::outer(at::arange(1 - longest, longest, rates.scalar_type()), rates);
  return at::cat({angles.sin(), angles.cos()}, 1).to(at::kFloat);
}

/// It has the rows of the content stream, then the one row of the query stream.
Visibility visibility_in(const MaskedSequence& sequence, std::int64_t longest, at::Device device) {
  const std::int64_t length = std::ssize(sequence.ids);
  const auto slot = static_cast<std::int64_t>(sequence.mask);
  const at::Tensor places = at::arange(length);
  const at::Tensor viewers = at::cat({places, places.narrow(0, slot, 1)});
  const at::Tensor blocked = at::zeros({length + 1, length}, at::kBool);
  blocked.select(1, slot).fill_(sequence.target.empty());
  blocked[slot][slot] = false;
  blocked[length][slot] = true;
  return {(viewers.unsqueeze(1) - places + (longest - 1)).to(device), blocked.to(device)};
}

/// What `rows` gather from `content`. Both are packed, with a sequence for each visibility.
at::Tensor attend_by_distance(const AttentionBlock& block, const at::Tensor& rows, const at::Tensor& content,
                              const at::Tensor& distances, std::span<const Visibility> visibilities) {
  if (!block.distance) throw std::logic_error("two streams of attention need relative positions");
  const std::int64_t heads = block.heads;
  const Placement& placement = block.query.placement();
  const at::Tensor queries = placement.widened(block.query(rows));
  const at::Tensor keys = placement.widened(block.key(content));
  const at::Tensor values = placement.widened(block.value(content));
  const at::Tensor distance_keys =
      by_head(placement.widened((*block.distance)(distances)), 0, distances.size(0), heads).transpose(2, 3);
  const double scale = 1 / std::sqrt(static_cast<double>(block.content_bias.size(2)));

  at::Tensor attended = at::empty_like(rows);
  std::int64_t row = 0;
  std::int64_t token = 0;
  for (const Visibility& seen : visibilities) {
    const at::Tensor query = by_head(queries, row, seen.rows(), heads);
    const at::Tensor by_distance =
        placement.multiplying([&] { return at::matmul(query + block.distance_bias, distance_keys); })
            .gather(3, seen.distances.expand({1, heads, -1, -1}))
            .mul_(scale)
            .masked_fill_(seen.blocked, -std::numeric_limits<float>::infinity());
    by_head(attended, row, seen.rows(), heads)
        .copy_(at::scaled_dot_product_attention(query + block.content_bias, by_head(keys, token, seen.tokens(), heads),
                                                by_head(values, token, seen.tokens(), heads), by_distance));
    row += seen.rows();
    token += seen.tokens();
  }
  return attended;
}

}  // namespace

at::Tensor two_stream_states(const Transformer& encoder, const at::Tensor& first_query,
                             std::span<const MaskedSequence> batch, const Placement& placement) {
  const std::int64_t longest = std::ssize(std::ranges::max(batch, {}, [](auto& one) { return one.ids.size(); }).ids);
  // Both streams share every weight, so each sequence's query is one more row after its content.
  std::vector<std::int64_t> ids;
  std::vector<std::int64_t> content_rows;
  std::vector<std::int64_t> query_rows;
  std::vector<Visibility> visibilities;
  for (const MaskedSequence& sequence : batch) {
    if (sequence.masks != 1) throw std::runtime_error("this network fills one mask at a time");
    for (const TokenId id : sequence.ids) {
      content_rows.push_back(std::ssize(ids));
      ids.push_back(id);
    }
    query_rows.push_back(std::ssize(ids));
    ids.push_back(0);
    visibilities.push_back(visibility_in(sequence, longest, first_query.device()));
  }
  at::Tensor states = encoder.embed({.ids = ids});
  for (const std::int64_t row : query_rows) states[row] = first_query;

  const at::Tensor distances = encode_distances(longest, states.size(1), placement).to(states.device());
  for (const TransformerLayer& layer : std::span(encoder.layers()).first(encoder.layers().size() - 1)) {
    states = layer(states, {}, [&](const AttentionBlock& block, const at::Tensor& rows) {
      return attend_by_distance(block, rows, rows_of(rows, content_rows), distances, visibilities);
    });
  }
  // The last layer computes the queries alone.
  for (Visibility& seen : visibilities) seen = {seen.distances.narrow(0, -1, 1), seen.blocked.narrow(0, -1, 1)};
  return encoder.layers().back()(states, query_rows, [&](const AttentionBlock& block, const at::Tensor& rows) {
    return attend_by_distance(block, rows_of(rows, query_rows), rows_of(rows, content_rows), distances, visibilities);
  });
}

}  // namespace lexgrid
