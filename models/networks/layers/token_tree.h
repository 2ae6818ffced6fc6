#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

#include <ATen/core/Tensor.h>

#include "models/networks/backend.h"
#include "models/networks/layers/transformer.h"

namespace lexgrid {

/// The keys or the values of each layer, with a row for each token.
using RowsByLayer = std::vector<at::Tensor>;

/// What a decoder's cross-attention sees of the encoded sources, which are packed one after another.
struct EncodedSources {
  RowsByLayer keys;
  RowsByLayer values;
  /// The first row of each source, and then the end of the last.
  std::vector<std::int64_t> starts{0};
};

/// Runs a decoder over trees of tokens. A node's keys and values are stored once, and its descendants attend to them
/// through a mask. See Decoder for the contract. The transformer must outlive it.
class TokenTree {
 public:
  TokenTree(const Transformer& decoder, EncodedSources sources);

  /// Puts the nodes after the first `kept`, in the place of any others. Returns the last state, after the final norm,
  /// of each that is asked about.
  at::Tensor extend(std::size_t kept, std::span<const Decoder::Node> nodes);

 private:
  /// The attention of some of the newest nodes.
  class View;

  at::Tensor run_layers(std::span<const Decoder::Node> nodes, std::int64_t first);
  /// Writes rows from `first` on, and makes room for them if need be.
  static void store(at::Tensor& stored, std::int64_t first, const at::Tensor& rows);

  const Transformer& decoder_;
  EncodedSources sources_;
  std::vector<Decoder::Node> nodes_;
  /// How many ancestors each node has.
  std::vector<std::int64_t> depths_;
  // These may have spare rows.
  RowsByLayer keys_;
  RowsByLayer values_;
};

}  // namespace lexgrid
