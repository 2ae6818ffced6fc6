#include "models/networks/layers/bidirectional.h"

#include <algorithm>
#include <array>
#include <map>
#include <numeric>
#include <utility>

#include "models/networks/layers/attention.h"
#include "models/networks/layers/tensors.h"

namespace lexgrid {
namespace {

/// Sequences that follow one another and differ only in their slots. They are read once.
struct Text {
  const MaskedSequence* sequence = nullptr;
  std::vector<std::int64_t> slot_places;

  std::int64_t length() const { return std::ssize(sequence->ids); }
};

std::int64_t longest_of(std::span<const Text> texts) {
  return std::ranges::max_element(texts, {}, &Text::length)->length();
}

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

/// The texts of a batch as the rows of one matrix.
struct BatchRows {
  /// The distinct tokens. Sentences that differ in one word share most of theirs.
  Tokens distinct;
  /// For each row, its place in `distinct`.
  std::vector<std::int64_t> token_of_row;
  std::vector<std::int64_t> slot_rows;
};

/// A text shorter than `padded_length` is filled up with its first token.
BatchRows rows_for(std::span<const Text> texts, bool has_second_type, std::int64_t padded_length) {
  BatchRows rows;
  std::map<std::array<std::int64_t, 3>, std::int64_t> seen;
  for (const Text& text : texts) {
    const MaskedSequence& sequence = *text.sequence;
    const std::int64_t start = std::ssize(rows.token_of_row);
    for (const std::int64_t place : text.slot_places) rows.slot_rows.push_back(start + place);
    for (std::size_t i = 0; i < sequence.ids.size(); ++i) {
      const auto place = static_cast<std::int64_t>(i);
      const std::int64_t type = i >= sequence.second_segment && has_second_type ? 1 : 0;
      const auto [token, is_new] = seen.try_emplace({sequence.ids[i], place, type}, std::ssize(seen));
      rows.token_of_row.push_back(token->second);
      if (!is_new) continue;
      rows.distinct.ids.push_back(sequence.ids[i]);
      rows.distinct.places.push_back(place);
      rows.distinct.types.push_back(type);
    }
    const std::int64_t filler = rows.token_of_row.at(start);
    rows.token_of_row.resize(start + std::max(padded_length, text.length()), filler);
  }
  return rows;
}

/// Lets each query see only the keys within `reach` of its place. Queries beyond `places` are padding, and see all.
void hide_distant_keys(AttendedSequence& sequence, std::span<const std::int64_t> places, std::int64_t reach) {
  sequence.visible.assign(sequence.queries * sequence.keys, 1);
  auto row = sequence.visible.begin();
  for (const std::int64_t place : places) {
    std::fill(row, row + std::max<std::int64_t>(0, place - reach), 0);
    std::fill(row + std::min(sequence.keys, place + reach + 1), row + sequence.keys, 0);
    row += sequence.keys;
  }
}

bool exceeds_window(const Transformer& encoder, std::int64_t length) {
  const SlidingWindow& window = encoder.config().window;
  return !window.layers.empty() && length > window.reach + 1;
}

/// How the tokens of each text, or those of its slots alone, see that text.
WindowedAttention attention_in(const Transformer& encoder, std::span<const Text> texts, std::int64_t padded_length,
                               bool from_slots) {
  std::vector<AttendedSequence> sequences;
  for (const Text& text : texts) {
    const std::int64_t rows = std::max(padded_length, text.length());
    sequences.push_back({from_slots ? std::ssize(text.slot_places) : rows, rows, {}, rows - text.length()});
  }
  WindowedAttention attention{attention_pattern(encoder, sequences)};
  if (!exceeds_window(encoder, longest_of(texts))) return attention;

  const std::int64_t reach = encoder.config().window.reach;
  for (std::size_t i = 0; i < texts.size(); ++i) {
    if (!exceeds_window(encoder, texts[i].length())) continue;
    std::vector<std::int64_t> all_places(texts[i].length());
    std::iota(all_places.begin(), all_places.end(), 0);
    hide_distant_keys(sequences[i], from_slots ? texts[i].slot_places : all_places, reach);
  }
  attention.near = attention_pattern(encoder, std::move(sequences), from_slots ? std::nullopt : std::optional(reach));
  return attention;
}

}  // namespace

at::Tensor bidirectional_states(const Transformer& encoder, std::span<const MaskedSequence> batch,
                                std::size_t first_layer, std::size_t last_layer) {
  const std::vector<Text> texts = texts_of(batch);
  const std::int64_t longest = longest_of(texts);
  const std::int64_t padded_length = needs_padding(encoder, exceeds_window(encoder, longest)) ? longest : 0;
  const BatchRows layout = rows_for(texts, encoder.config().token_types > 1, padded_length);
  const at::Device device = encoder.placement().device;
  const at::Tensor token_of_row = indices_on(device, layout.token_of_row);
  const at::Tensor slot_rows = indices_on(device, layout.slot_rows);
  const Rotations of_distinct = encoder.rotations().at_places(indices_on(device, layout.distinct.places));
  const Rotations of_rows = of_distinct.at_places(token_of_row);
  const Rotations of_slots = of_rows.at_places(slot_rows);
  const WindowedAttention among_all = attention_in(encoder, texts, padded_length, false);
  const WindowedAttention slots_to_all = attention_in(encoder, texts, padded_length, true);

  // The first layer projects each distinct token once.
  const Attend from_distinct = [&](const AttentionBlock& block, const at::Tensor& tokens) {
    const auto spread = [&](const at::Tensor& projected) { return projected.index_select(0, token_of_row); };
    return among_all(block, spread(block.queries(tokens, of_distinct)), spread(block.keys(tokens, of_distinct)),
                     spread(block.value(tokens)));
  };
  const Attend from_all = [&](const AttentionBlock& block, const at::Tensor& rows) {
    return among_all(block, block.queries(rows, of_rows), block.keys(rows, of_rows), block.value(rows));
  };
  // The last layer computes the slots alone.
  const Attend from_slots = [&](const AttentionBlock& block, const at::Tensor& rows) {
    return slots_to_all(block, block.queries(rows.index_select(0, slot_rows), of_slots), block.keys(rows, of_rows),
                        block.value(rows));
  };

  at::Tensor states = encoder.embed(layout.distinct);
  if (last_layer == 1) states = states.index_select(0, token_of_row);
  const at::Tensor sum = states.new_zeros({slot_rows.size(0), states.size(1)}, at::kFloat);
  for (std::size_t number = 1; number < last_layer; ++number) {
    const TransformerLayer& layer = encoder.layers().at(number - 1);
    states = number == 1 ? layer(states, token_of_row, from_distinct) : layer(states, {}, from_all);
    if (number >= first_layer) sum.add_(states.index_select(0, slot_rows));
  }
  states = encoder.layers().at(last_layer - 1)(states, slot_rows, from_slots);
  sum.add_(std::cmp_equal(last_layer, encoder.config().layers) ? encoder.final_states(states) : states);
  return sum.div_(static_cast<double>(last_layer + 1 - first_layer));
}

}  // namespace lexgrid
