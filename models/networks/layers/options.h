#pragma once

#include <cstddef>
#include <cstdint>
#include <string>

#include "models/networks/kernels/kernels.h"

// The options of the transformer layers. Architectures set them, so this header has no tensors.
namespace lexgrid {

/// What a checkpoint calls the parts of an attention block, after the name of their layer.
struct AttentionNames {
  std::string query;
  std::string key;
  std::string value;
  std::string output;
  std::string norm;
  // These three are for relative positions alone.
  std::string distance;
  std::string content_bias;
  std::string distance_bias;
};

struct FeedForwardNames {
  std::string expand;
  std::string contract;
  std::string norm;
};

/// What a checkpoint calls the parts of a transformer, without ".weight" or ".bias". A part without a name is absent.
struct TransformerNames {
  std::string positions;
  std::string token_types;
  /// The norm that follows the embeddings.
  std::string embedding_norm;
  /// A layer's name is this, its number and a full stop.
  std::string layer;
  AttentionNames self_attention;
  /// A decoder's attention to the encoder's output.
  AttentionNames cross_attention;
  FeedForwardNames feed_forward;
  /// The norm that follows the last layer.
  std::string final_norm;
};

enum class PositionEncoding {
  learned,
  /// The checkpoint's table if it has one, else sines and cosines.
  sinusoidal,
  /// Attention scores the distance between two tokens, as in Transformer-XL.
  relative
};

/// One stack of layers with its embeddings: an encoder or a decoder.
struct TransformerConfig {
  std::int64_t layers = 0;
  std::int64_t heads = 0;
  std::int64_t width = 0;
  std::int64_t inner_width = 0;
  Activation activation = Activation::gelu;
  double norm_epsilon = 0;
  /// Whether a block normalizes its input, rather than the sum of its input and its output.
  bool pre_norm = false;

  PositionEncoding position_encoding = PositionEncoding::learned;
  /// The rows of the table of positions, and the row that a sequence's first token takes.
  std::int64_t positions = 0;
  std::int64_t first_position = 0;
  /// 0 where there are no token types.
  std::int64_t token_types = 0;
  /// Whether word embeddings are multiplied by the square root of the width.
  bool scaled_embeddings = false;

  /// Whether each projection of the attention is a bare tensor of the shape {width, heads, width of a head}.
  bool projections_by_head = false;
  TransformerNames names;

  std::size_t max_tokens() const { return static_cast<std::size_t>(positions - first_position); }
};

}  // namespace lexgrid
