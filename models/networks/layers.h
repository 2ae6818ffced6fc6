#pragma once

#include <cstdint>
#include <span>

#include <ATen/core/Tensor.h>

#include "models/networks/attention.h"
#include "models/networks/linear.h"
#include "models/networks/weights.h"

// Layers take packed batches: the tokens of all sequences in the rows of one matrix, one sequence after another.
namespace lexgrid {

struct LayerNorm {
  at::Tensor scale;
  at::Tensor shift;
  double epsilon = 0;
  Placement placement;

  at::Tensor operator()(const at::Tensor& input) const;
};

Linear load_linear(const Weights& weights, const std::string& name, std::int64_t inputs, std::int64_t outputs);
LayerNorm load_norm(const Weights& weights, const std::string& name, std::int64_t width, double epsilon);

at::Tensor load_word_embeddings(const Weights& weights, const EncoderConfig& config);

at::Tensor rows_of(const at::Tensor& matrix, const std::vector<std::int64_t>& rows);
/// Throws for NaN, which a ranker would take for a tie.
std::vector<float> to_vector(const at::Tensor& tensor);

/// The highest scores of each row, best first. Ties go to the lower id.
std::vector<std::vector<ScoredToken>> best_tokens(const at::Tensor& scores, std::size_t count);

/// Self-attention and a feed-forward block, each followed by its norm.
struct EncoderLayer {
  std::int64_t heads = 0;
  Activation activation{};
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
  /// Its output at all rows of an input that is `distinct` at these `places`. Each distinct row is projected once.
  at::Tensor of_repeated(const at::Tensor& distinct, const std::vector<std::int64_t>& places,
                         std::span<const std::int64_t> lengths) const;

  /// All that follows the attention.
  at::Tensor complete(const at::Tensor& input, const at::Tensor& attended) const;
};

}  // namespace lexgrid
