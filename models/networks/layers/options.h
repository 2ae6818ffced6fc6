#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <vector>

#include "models/networks/kernels/kernels.h"

// The options of the transformer layers. Architectures set them, so this header has no tensors.
namespace lexgrid {

/// What a checkpoint calls the parts of an attention block, after the name of their layer. Where the query, the key
/// and the value have one name, they are the thirds of that tensor.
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
  // These norms apply to each head.
  std::string query_norm;
  std::string key_norm;
};

struct FeedForwardNames {
  std::string expand;
  std::string contract;
  std::string norm;
  /// In a gated block, this is activated and multiplies the expansion. Where the two have one name, the gate is the
  /// first half of that tensor.
  std::string gate;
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
  /// As fairseq computes them, with a last rate of exactly 1/10,000.
  fairseq_sinusoidal,
  /// Attention scores the distance between two tokens, as in Transformer-XL.
  relative,
  /// Queries and keys are rotated by their positions.
  rotary
};

/// Rotary positions turn each value in the first half of a head with its partner in the second half.
struct RotaryConfig {
  /// For each such pair, the angle by which it turns from one position to the next.
  std::vector<float> rates;
  /// Multiplies the queries and the keys.
  double scale = 1;
};

/// Which parts add a bias.
struct Biases {
  bool query_key_value = true;
  bool attention_output = true;
  bool feed_forward = true;
  bool norm = true;
};

/// The layers in which a token sees only those near it.
struct SlidingWindow {
  /// For each layer, whether it has the window. Empty where none has.
  std::vector<bool> layers;
  /// The greatest distance at which a token is seen.
  std::int64_t reach = 0;
  /// These layers' own rotary positions, if they have rates.
  RotaryConfig rotary;

  bool applies_to(std::size_t layer) const { return layer < layers.size() && layers[layer]; }
};

/// One stack of layers with its embeddings: an encoder or a decoder.
struct TransformerConfig {
  std::int64_t layers = 0;
  std::int64_t heads = 0;
  std::int64_t width = 0;
  std::int64_t inner_width = 0;
  /// With fewer than `heads`, neighbouring heads share their keys and values. 0 stands for as many.
  std::int64_t num_key_value_heads = 0;
  /// 0 stands for the width divided by the heads.
  std::int64_t head_dim = 0;
  Activation activation = Activation::gelu;
  double norm_epsilon = 0;
  /// Whether a block normalizes its input, rather than the sum of its input and its output.
  bool pre_norm = false;
  bool rms_norm = false;
  /// Whether the first attention block has no norm, because that of the embeddings comes just before it.
  bool skips_first_norm = false;
  Biases biases;
  SlidingWindow window;

  PositionEncoding position_encoding = PositionEncoding::learned;
  /// The rows of the table of positions, and the row that a sequence's first token takes.
  std::int64_t positions = 0;
  std::int64_t first_position = 0;
  RotaryConfig rotary;
  /// 0 where there are no token types.
  std::int64_t token_types = 0;
  /// Whether word embeddings are multiplied by the square root of the width.
  bool scaled_embeddings = false;

  /// Whether each projection of the attention is a bare tensor of the shape {width, heads, width of a head}.
  bool projections_by_head = false;
  TransformerNames names;

  std::size_t max_tokens() const { return static_cast<std::size_t>(positions - first_position); }
  std::int64_t head_width() const { return head_dim > 0 ? head_dim : width / heads; }
  /// The widths of all heads' queries together, and of their keys or values.
  std::int64_t query_width() const { return heads * head_width(); }
  std::int64_t key_width() const { return (num_key_value_heads > 0 ? num_key_value_heads : heads) * head_width(); }
};

}  // namespace lexgrid
