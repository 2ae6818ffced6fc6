#pragma once

#include <functional>
#include <optional>

#include "models/networks/layers.h"
#include "models/networks/weights.h"

// The encoder or the decoder of BART or Pegasus. BART normalizes after each block, and Pegasus before it.
namespace lexgrid {

struct AttentionBlock {
  Linear query;
  Linear key;
  Linear value;
  Linear output;
  LayerNorm norm;
};

struct Seq2SeqLayer {
  AttentionBlock own;
  /// In the decoder.
  std::optional<AttentionBlock> source;
  Linear expand;
  Linear contract;
  LayerNorm norm;
};

class Seq2SeqStack {
 public:
  enum class Side { encoder, decoder };

  /// What a block's attention gathers for these rows, before its output projection.
  using Attend = std::function<at::Tensor(std::size_t layer, const AttentionBlock& block, const at::Tensor& rows)>;

  Seq2SeqStack(const Seq2SeqConfig& config, Side side, const Weights& weights, at::Tensor words);

  const std::vector<Seq2SeqLayer>& layers() const { return layers_; }

  /// One row for each token.
  at::Tensor operator()(const std::vector<std::int64_t>& ids, const std::vector<std::int64_t>& positions,
                        const Attend& attend_own, const Attend& attend_source) const;

 private:
  Seq2SeqConfig config_;
  at::Tensor words_;
  at::Tensor positions_;
  /// BART's follows the embeddings, and Pegasus's the last layer.
  LayerNorm norm_;
  std::vector<Seq2SeqLayer> layers_;
};

}  // namespace lexgrid
