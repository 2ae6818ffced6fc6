#include "models/networks/layers/two_stream.h"

#include <algorithm>
#include <cmath>
#include <limits>
#include <stdexcept>

#include <ATen/ATen.h>

#include "models/networks/layers/tensors.h"

namespace lexgrid {
namespace {

/// Sequences that attend in one call, and so are padded to one length. The tensors have the shape {sequences, 1, rows,
/// tokens}. The rows are those of the content stream, and then the one of the query stream.
struct Group {
  /// The row of the encoded distances that holds each distance.
  at::Tensor distances;
  at::Tensor blocked;

  std::int64_t sequences() const { return distances.size(0); }
  std::int64_t rows() const { return distances.size(2); }
  std::int64_t tokens() const { return distances.size(3); }
  Group of_query_stream() const { return {distances.narrow(2, -1, 1), blocked.narrow(2, -1, 1)}; }
};

std::int64_t longest_sequence(std::span<const MaskedSequence> sequences) {
  return std::ssize(std::ranges::max_element(sequences, {}, [](auto& one) { return one.ids.size(); })->ids);
}

/// The sinusoids of the distances from 1 - `longest` to `longest` - 1.
at::Tensor encode_distances(std::int64_t longest, std::int64_t width, const Placement& placement) {
  const at::Tensor rates = 1 / at::pow(10000, placement.widened(at::arange(0, width, 2, at::kFloat)) / width);
  const at::Tensor angles = at::outer(at::arange(1 - longest, longest, rates.scalar_type()), rates);
  return at::cat({angles.sin(), angles.cos()}, 1);
}

/// `no_distance` is the row of the encoded distances that holds 0.
Group group_of(std::span<const MaskedSequence> sequences, std::int64_t no_distance, at::Device device) {
  const std::int64_t length = longest_sequence(sequences);
  const at::Tensor blocked = at::zeros({std::ssize(sequences), 1, length + 1, length}, at::kBool);
  bool* blocked_for_row = blocked.data_ptr<bool>();
  std::vector<std::int64_t> places;
  for (const MaskedSequence& sequence : sequences) {
    const auto slot = static_cast<std::int64_t>(sequence.mask);
    for (std::int64_t row = 0; row <= length; ++row, blocked_for_row += length) {
      places.push_back(row == length ? slot : row);
      std::fill(blocked_for_row + sequence.ids.size(), blocked_for_row + length, true);
      blocked_for_row[slot] = row == length || (sequence.target.empty() && row != slot);
    }
  }
  const at::Tensor viewers = indices_on(device, places).view({-1, 1, length + 1, 1});
  return {viewers - at::arange(length, viewers.options()) + no_distance, sent_to(device, blocked)};
}

/// What `rows` gather from `content`. Both have the rows of one group after another.
at::Tensor attend_by_distance(const AttentionBlock& block, const at::Tensor& rows, const at::Tensor& content,
                              const at::Tensor& distances, std::span<const Group> groups) {
  if (!block.distance) throw std::logic_error("two streams of attention need relative positions");
  const Placement& placement = block.query.placement();
  const at::Tensor queries = placement.widened(block.query(rows));
  const at::Tensor keys = placement.widened(block.key(content));
  const at::Tensor values = placement.widened(block.value(content));
  const auto by_head = [&](const at::Tensor& all, std::int64_t start, std::int64_t sequences, std::int64_t length) {
    return all.narrow(0, start, sequences * length).view({sequences, length, block.heads, -1}).transpose(1, 2);
  };
  const at::Tensor distance_keys =
      by_head(placement.widened((*block.distance)(distances)), 0, 1, distances.size(0)).transpose(2, 3);
  const double scale = 1 / std::sqrt(static_cast<double>(block.content_bias.size(2)));

  at::Tensor attended = queries.new_empty(queries.sizes(), placement.activations());
  std::int64_t row = 0;
  std::int64_t token = 0;
  for (const Group& group : groups) {
    const auto at_rows = [&](const at::Tensor& all) { return by_head(all, row, group.sequences(), group.rows()); };
    const auto at_tokens = [&](const at::Tensor& all) {
      return by_head(all, token, group.sequences(), group.tokens());
    };
    const at::Tensor by_distance =
        placement.multiplying([&] { return at::matmul(at_rows(queries) + block.distance_bias, distance_keys); })
            .gather(3, group.distances.expand({-1, block.heads, -1, -1}))
            .mul_(scale)
            .masked_fill_(group.blocked, -std::numeric_limits<float>::infinity());
    at_rows(attended).copy_(at::scaled_dot_product_attention(at_rows(queries) + block.content_bias, at_tokens(keys),
                                                             at_tokens(values), by_distance));
    row += group.sequences() * group.rows();
    token += group.sequences() * group.tokens();
  }
  return attended;
}

}  // namespace

at::Tensor two_stream_states(const Transformer& encoder, const at::Tensor& first_query,
                             std::span<const MaskedSequence> batch) {
  const Placement& placement = encoder.placement();
  const std::int64_t longest = longest_sequence(batch);
  // On a GPU the whole batch is one group. With the CPU's kernels, padding would make a result depend on its batch.
  const std::size_t group_size = placement.kernels == nullptr ? batch.size() : 1;
  std::vector<Group> groups;
  for (std::size_t first = 0; first < batch.size(); first += group_size)
    groups.push_back(group_of(batch.subspan(first, group_size), longest - 1, placement.device));

  // Both streams share every weight, so each sequence's query is one more row after its content.
  std::vector<std::int64_t> ids;
  std::vector<std::int64_t> content_places;
  std::vector<std::int64_t> query_places;
  for (std::size_t i = 0; i < batch.size(); ++i) {
    if (batch[i].masks != 1) throw std::runtime_error("this network fills one mask at a time");
    for (std::int64_t place = 0; place < groups[i / group_size].tokens(); ++place) {
      content_places.push_back(std::ssize(ids));
      ids.push_back(place < std::ssize(batch[i].ids) ? batch[i].ids[place] : 0);
    }
    query_places.push_back(std::ssize(ids));
    ids.push_back(0);
  }
  const at::Tensor content_rows = indices_on(placement.device, content_places);
  const at::Tensor query_rows = indices_on(placement.device, query_places);
  at::Tensor states = encoder.embed({.ids = ids});
  states.index_copy_(0, query_rows, in_type(first_query, states.scalar_type()).expand({query_rows.size(0), -1}));
  const at::Tensor distances =
      sent_to(placement.device, encode_distances(longest, states.size(1), placement).to(states.scalar_type()));

  for (const TransformerLayer& layer : std::span(encoder.layers()).first(encoder.layers().size() - 1)) {
    states = layer(states, {}, [&](const AttentionBlock& block, const at::Tensor& rows) {
      return attend_by_distance(block, rows, rows.index_select(0, content_rows), distances, groups);
    });
  }
  // The last layer computes the queries alone.
  for (Group& group : groups) group = group.of_query_stream();
  const Attend from_queries = [&](const AttentionBlock& block, const at::Tensor& rows) {
    return attend_by_distance(block, rows.index_select(0, query_rows), rows.index_select(0, content_rows), distances,
                              groups);
  };
  return encoder.final_states(encoder.layers().back()(states, query_rows, from_queries));
}

}  // namespace lexgrid
