#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <span>
#include <vector>

#include <ATen/core/Tensor.h>

#include "models/networks/layers/transformer.h"

namespace lexgrid {

/// So many consecutive queries attend to so many consecutive keys.
struct AttendedSequence {
  std::int64_t queries = 0;
  std::int64_t keys = 0;
  /// A row for each query and a column for each key, with 1 for those that it sees. Empty where all see all.
  std::vector<std::uint8_t> visible;
  /// How many of the last keys only fill the sequence up, and are seen by none. See `needs_padding`.
  std::int64_t padding = 0;
};

using SequenceLength = std::int64_t AttendedSequence::*;

/// The first row of each sequence's queries or keys, and then the end of the last.
std::vector<std::int64_t> starts_of(std::span<const AttendedSequence> sequences, SequenceLength length);

/// Scaled dot-product attention over a batch. Where keys and values are narrower than queries, neighbouring heads share
/// them.
using AttentionPattern =
    std::function<at::Tensor(const at::Tensor& queries, const at::Tensor& keys, const at::Tensor& values)>;

/// Works out once what every layer needs to attend in these sequences. With `band`, the caller promises that the masks
/// only hide the keys that are further than this from their query.
AttentionPattern attention_pattern(const Transformer& transformer, std::vector<AttendedSequence> sequences,
                                   std::optional<std::int64_t> band = {});

/// Whether attention here takes only sequences of one length. It pads any others in every layer, so a caller that can
/// should pad them once.
bool needs_padding(const Transformer& transformer, bool has_band);

/// The patterns of one batch for the layers without and with a sliding window.
struct WindowedAttention {
  AttentionPattern whole;
  /// Empty where the window hides nothing.
  AttentionPattern near;

  at::Tensor operator()(const AttentionBlock& block, const at::Tensor& queries, const at::Tensor& keys,
                        const at::Tensor& values) const {
    return (block.has_window && near ? near : whole)(queries, keys, values);
  }
};

}  // namespace lexgrid
