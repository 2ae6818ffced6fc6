#pragma once

#include <cstdint>
#include <span>

#include <ATen/core/Tensor.h>

#include "models/networks/linear.h"

// Layers take packed batches: the tokens of all sequences in the rows of one matrix, one sequence after another.
namespace lexgrid {

struct LayerNorm {
  at::Tensor scale;
  at::Tensor shift;
  double epsilon = 0;

  at::Tensor operator()(const at::Tensor& input) const;
};

/// Consecutive rows of a packed batch, and how many of them each sequence has.
struct Packed {
  at::Tensor rows;
  std::span<const std::int64_t> lengths;
};

/// Self-attention and a feed-forward block, each followed by its norm.
struct EncoderLayer {
  std::int64_t heads = 0;
  EncoderConfig::Activation activation{};
  Linear query;
  Linear key;
  Linear value;
  Linear attention_output;
  LayerNorm attention_norm;
  Linear expand;
  Linear contract;
  LayerNorm output_norm;

  /// The layer's output at `wanted`, which is all of `input` or some rows of each of its sequences.
  at::Tensor operator()(const Packed& input, const Packed& wanted) const;
};

}  // namespace lexgrid
