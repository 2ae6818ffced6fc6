#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <vector>

#include <ATen/core/Tensor.h>

#include "models/networks/layers/layer_norm.h"
#include "models/networks/layers/linear.h"
#include "models/networks/layers/options.h"
#include "models/networks/layers/rotary.h"
#include "models/networks/layers/weights.h"

// Layers take packed batches: the tokens of all sequences in the rows of one matrix, one sequence after another.
// They neither send anything to the device nor read from it, so a GPU can queue a whole pass.
namespace lexgrid {

/// The rotary positions of some rows, for the layers without and with a sliding window.
struct Rotations {
  Rotary whole;
  Rotary near;

  Rotations at_places(const at::Tensor& places) const { return {whole.at_places(places), near.at_places(places)}; }
};

/// The weights of one attention block.
struct AttentionBlock {
  /// The number of its layer, from 0.
  std::size_t layer = 0;
  std::int64_t heads = 0;
  Linear query;
  Linear key;
  Linear value;
  Linear output;
  LayerNorm norm;
  LayerNorm query_norm;
  LayerNorm key_norm;
  bool has_window = false;
  // These three are set for relative positions alone.
  std::optional<Linear> distance;
  at::Tensor content_bias;
  at::Tensor distance_bias;

  // These project rows, and norm and rotate them where the block does so.
  at::Tensor queries(const at::Tensor& rows, const Rotations& of_rows) const {
    return (has_window ? of_rows.near : of_rows.whole)(query_norm(query(rows)));
  }
  at::Tensor keys(const at::Tensor& rows, const Rotations& of_rows) const {
    return (has_window ? of_rows.near : of_rows.whole)(key_norm(key(rows)));
  }
};

/// Returns what a block's attention gathers from its input, before the output projection. The network supplies it,
/// since the network knows which tokens see which, and what is cached. The input is a Linear::operand.
using Attend = std::function<at::Tensor(const AttentionBlock& block, const at::Tensor& input)>;

/// Self-attention, in a decoder cross-attention too, and a feed-forward block. Each has a residual and a norm.
class TransformerLayer {
 public:
  TransformerLayer(const TransformerConfig& config, const Weights& weights, std::size_t number);

  /// Returns the output at the rows `wanted` of the input, or at all its rows if that is undefined. `attend_self` gets
  /// the whole input, and must return the wanted rows.
  at::Tensor operator()(const at::Tensor& input, const at::Tensor& wanted, const Attend& attend_self,
                        const Attend& attend_source = {}) const;

  /// Throws for a layer that has none.
  const AttentionBlock& cross_attention() const;

 private:
  bool pre_norm_;
  Activation activation_;
  AttentionBlock self_attention_;
  std::optional<AttentionBlock> cross_attention_;
  std::optional<Linear> gate_;
  Linear expand_;
  Linear contract_;
  LayerNorm feed_forward_norm_;
};

/// Tokens to embed. Each has a place in its sequence, counted from 0, and a type if the transformer has types.
struct Tokens {
  std::vector<std::int64_t> ids;
  std::vector<std::int64_t> places;
  std::vector<std::int64_t> types;
};

/// An encoder or a decoder: embeddings, and a stack of layers.
class Transformer {
 public:
  /// Reads all but the layers. It shares `words`, the word embeddings, with its caller.
  Transformer(const TransformerConfig& config, const Weights& weights, at::Tensor words);

  /// Reads those of the lowest `count` layers that it lacks. A count beyond the last layer stands for all.
  void load_layers(const Weights& weights, std::size_t count);

  const TransformerConfig& config() const { return config_; }
  const Placement& placement() const { return placement_; }
  const at::Tensor& words() const { return words_; }
  const std::vector<TransformerLayer>& layers() const { return layers_; }
  /// They have a row for each position.
  const Rotations& rotations() const { return rotations_; }

  /// The input of the first layer, with a row for each token.
  at::Tensor embed(const Tokens& tokens) const;
  /// The output of the last layer in fp32, and after the final norm if there is one.
  at::Tensor final_states(const at::Tensor& output) const;

 private:
  TransformerConfig config_;
  Placement placement_;
  at::Tensor words_;
  at::Tensor positions_;
  at::Tensor types_;
  Rotations rotations_;
  LayerNorm embedding_norm_;
  std::vector<TransformerLayer> layers_;
  LayerNorm final_norm_;
};

}  // namespace lexgrid
