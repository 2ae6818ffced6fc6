#include "models/networks/layers/bidirectional.h"

#include <array>
#include <map>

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
  // For each sequence, the number of its tokens, and of those in its slot.
  std::vector<std::int64_t> lengths;
  std::vector<std::int64_t> slot_lengths;
};

PackedBatch pack(std::span<const MaskedSequence> batch, bool has_second_type) {
  PackedBatch packed;
  std::map<std::array<std::int64_t, 3>, std::int64_t> seen;
  for (const MaskedSequence& sequence : batch) {
    for (std::size_t mask = 0; mask < sequence.masks; ++mask)
      packed.slot_rows.push_back(static_cast<std::int64_t>(packed.token_of_row.size() + sequence.mask + mask));
    packed.slot_lengths.push_back(static_cast<std::int64_t>(sequence.masks));
    packed.lengths.push_back(std::ssize(sequence.ids));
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
  // The first layer projects each distinct token once.
  const Attend from_distinct = [&](const AttentionBlock& block, const at::Tensor& tokens) {
    const auto spread = [&](const Linear& projection) { return rows_of(projection(tokens), packed.token_of_row); };
    return attend({spread(block.query), packed.lengths}, {spread(block.key), packed.lengths}, spread(block.value),
                  block.heads, block.query.placement());
  };
  // The last layer computes the slots alone.
  const Attend to_slots = [&](const AttentionBlock& block, const at::Tensor& rows) {
    return attend({block.query(rows_of(rows, packed.slot_rows)), packed.slot_lengths},
                  {block.key(rows), packed.lengths}, block.value(rows), block.heads, block.query.placement());
  };

  at::Tensor states = encoder.embed(packed.distinct);
  if (last_layer == 1) states = rows_of(states, packed.token_of_row);
  const at::Tensor sum = states.new_zeros({std::ssize(packed.slot_rows), states.size(1)});
  for (std::size_t number = 1; number < last_layer; ++number) {
    const TransformerLayer& layer = encoder.layers().at(number - 1);
    states = number == 1 ? layer(states, packed.token_of_row, from_distinct)
                         : layer(states, {}, within_sequences(packed.lengths));
    if (number >= first_layer) sum.add_(rows_of(states, packed.slot_rows));
  }
  sum.add_(encoder.layers().at(last_layer - 1)(states, packed.slot_rows, to_slots));
  return sum.div_(static_cast<double>(last_layer + 1 - first_layer));
}

}  // namespace lexgrid
