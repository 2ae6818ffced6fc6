#include "models/networks/layers/bidirectional.h"

#include <algorithm>
#include <array>
#include <map>
#include <utility>

#include <ATen/ops/ones.h>

#include "models/networks/layers/attention.h"
#include "models/networks/layers/tensors.h"

namespace lexgrid {
namespace {

struct PackedBatch {
  /// The distinct tokens. Sentences that differ in one word share most of theirs.
  Tokens distinct;
  /// For each row, its place in `distinct`.
  std::vector<std::int64_t> token_of_row;
  std::vector<std::int64_t> slot_rows;
};

/// How the tokens of each sequence, or those of its slot alone, see that sequence.
WindowedAttention attention_in(const Transformer& encoder, std::span<const MaskedSequence> batch, bool from_slots) {
  const SlidingWindow& window = encoder.config().window;
  std::vector<AttentionPattern::Sequence> whole;
  for (const MaskedSequence& sequence : batch)
    whole.push_back(
        {static_cast<std::int64_t>(from_slots ? sequence.masks : sequence.ids.size()), std::ssize(sequence.ids)});
  const std::int64_t longest = std::ranges::max(whole, {}, &AttentionPattern::Sequence::keys).keys;
  if (window.layers.empty() || longest <= window.reach + 1) return {AttentionPattern(whole, encoder.placement())};

  const at::Tensor band = at::ones({longest, longest}, at::kBool).triu_(-window.reach).tril_(window.reach);
  std::vector<AttentionPattern::Sequence> near = whole;
  for (std::size_t i = 0; i < near.size(); ++i) {
    if (near[i].keys <= window.reach + 1) continue;
    const auto first_query = static_cast<std::int64_t>(from_slots ? batch[i].mask : 0);
    near[i].visible = band.narrow(0, first_query, near[i].queries).narrow(1, 0, near[i].keys);
  }
  return {AttentionPattern(whole, encoder.placement()), AttentionPattern(near, encoder.placement())};
}

PackedBatch pack(std::span<const MaskedSequence> batch, bool has_second_type) {
  PackedBatch packed;
  std::map<std::array<std::int64_t, 3>, std::int64_t> seen;
  for (const MaskedSequence& sequence : batch) {
    for (std::size_t mask = 0; mask < sequence.masks; ++mask)
      packed.slot_rows.push_back(static_cast<std::int64_t>(packed.token_of_row.size() + sequence.mask + mask));
    for (std::size_t i = 0; i < sequence.ids.size(); ++i) {
      const auto place = static_cast<std::int64_t>(i);
      const std::int64_t type = i >= sequence.second_segment && has_second_type ? 1 : 0;
      const auto [token, is_new] = seen.try_emplace({sequence.ids[i], place, type}, std::ssize(seen));
      packed.token_of_row.push_back(token->second);
      if (!is_new) continue;
      packed.distinct.ids.push_back(sequence.ids[i]);
      packed.distinct.places.push_back(place);
      packed.distinct.types.push_back(type);
    }
  }
  return packed;
}

}  // namespace

at::Tensor bidirectional_states(const Transformer& encoder, std::span<const MaskedSequence> batch,
                                std::size_t first_layer, std::size_t last_layer) {
  const PackedBatch packed = pack(batch, encoder.config().token_types > 1);
  const at::Tensor distinct_places = indices_on(encoder.placement().device, packed.distinct.places);
  const at::Tensor places = rows_of(distinct_places, packed.token_of_row);
  const WindowedAttention among_all = attention_in(encoder, batch, false);
  // The first layer projects each distinct token once.
  const Attend from_distinct = [&](const AttentionBlock& block, const at::Tensor& tokens) {
    const auto spread = [&](const at::Tensor& projected) { return rows_of(projected, packed.token_of_row); };
    return among_all(block, spread(block.queries(tokens, distinct_places)), spread(block.keys(tokens, distinct_places)),
                     spread(block.value(tokens)));
  };
  const Attend from_all = [&](const AttentionBlock& block, const at::Tensor& rows) {
    return among_all(block, block.queries(rows, places), block.keys(rows, places), block.value(rows));
  };
  // The last layer computes the slots alone.
  const Attend from_slots = [&](const AttentionBlock& block, const at::Tensor& rows) {
    const at::Tensor queries = block.queries(rows_of(rows, packed.slot_rows), rows_of(places, packed.slot_rows));
    return attention_in(encoder, batch, true)(block, queries, block.keys(rows, places), block.value(rows));
  };

  at::Tensor states = encoder.embed(packed.distinct);
  if (last_layer == 1) states = rows_of(states, packed.token_of_row);
  const at::Tensor sum = states.new_zeros({std::ssize(packed.slot_rows), states.size(1)});
  for (std::size_t number = 1; number < last_layer; ++number) {
    const TransformerLayer& layer = encoder.layers().at(number - 1);
    states = number == 1 ? layer(states, packed.token_of_row, from_distinct) : layer(states, {}, from_all);
    if (number >= first_layer) sum.add_(rows_of(states, packed.slot_rows));
  }
  states = encoder.layers().at(last_layer - 1)(states, packed.slot_rows, from_slots);
  sum.add_(std::cmp_equal(last_layer, encoder.config().layers) ? encoder.final_norm()(states) : states);
  return sum.div_(static_cast<double>(last_layer + 1 - first_layer));
}

}  // namespace lexgrid
