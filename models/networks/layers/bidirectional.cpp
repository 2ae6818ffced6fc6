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

/// Sequences that follow one another and differ only in their slots. They are read once.
struct Text {
  const MaskedSequence* sequence = nullptr;
  std::vector<std::int64_t> slot_places;
};

std::vector<Text> texts_of(std::span<const MaskedSequence> batch) {
  std::vector<Text> texts;
  for (const MaskedSequence& sequence : batch) {
    const MaskedSequence* last = texts.empty() ? nullptr : texts.back().sequence;
    if (last == nullptr || last->ids != sequence.ids || last->second_segment != sequence.second_segment)
      texts.push_back({&sequence});
    for (std::size_t mask = 0; mask < sequence.masks; ++mask)
      texts.back().slot_places.push_back(static_cast<std::int64_t>(sequence.mask + mask));
  }
  return texts;
}

struct PackedBatch {
  /// The distinct tokens. Sentences that differ in one word share most of theirs.
  Tokens distinct;
  /// For each row, its place in `distinct`.
  std::vector<std::int64_t> token_of_row;
  std::vector<std::int64_t> slot_rows;
};

/// How the tokens of each text, or those of its slots alone, see that text.
WindowedAttention attention_in(const Transformer& encoder, std::span<const Text> texts, bool from_slots) {
  const SlidingWindow& window = encoder.config().window;
  std::vector<AttentionPattern::Sequence> whole;
  for (const auto& [sequence, slot_places] : texts)
    whole.push_back({from_slots ? std::ssize(slot_places) : std::ssize(sequence->ids), std::ssize(sequence->ids)});
  const std::int64_t longest = std::ranges::max(whole, {}, &AttentionPattern::Sequence::keys).keys;
  if (window.layers.empty() || longest <= window.reach + 1) return {AttentionPattern(whole, encoder.placement())};

  const at::Tensor band = at::ones({longest, longest}, at::kBool).triu_(-window.reach).tril_(window.reach);
  std::vector<AttentionPattern::Sequence> near = whole;
  for (std::size_t i = 0; i < near.size(); ++i) {
    if (near[i].keys <= window.reach + 1) continue;
    const at::Tensor queries = from_slots ? rows_of(band, texts[i].slot_places) : band.narrow(0, 0, near[i].queries);
    near[i].visible = queries.narrow(1, 0, near[i].keys);
  }
  return {AttentionPattern(whole, encoder.placement()), AttentionPattern(near, encoder.placement())};
}

PackedBatch pack(std::span<const Text> texts, bool has_second_type) {
  PackedBatch packed;
  std::map<std::array<std::int64_t, 3>, std::int64_t> seen;
  for (const Text& text : texts) {
    const MaskedSequence& sequence = *text.sequence;
    for (const std::int64_t place : text.slot_places)
      packed.slot_rows.push_back(std::ssize(packed.token_of_row) + place);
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
  const std::vector<Text> texts = texts_of(batch);
  const PackedBatch packed = pack(texts, encoder.config().token_types > 1);
  const at::Tensor distinct_places = indices_on(encoder.placement().device, packed.distinct.places);
  const at::Tensor places = rows_of(distinct_places, packed.token_of_row);
  const WindowedAttention among_all = attention_in(encoder, texts, false);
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
    return attention_in(encoder, texts, true)(block, queries, block.keys(rows, places), block.value(rows));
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
