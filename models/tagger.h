#pragma once

#include <span>
#include <string>
#include <vector>

#include "core/word_tag.h"

namespace lexgrid {

/// A linear head on a WordEncoder's states. It chooses among the tags that it was trained on, and scores each by the
/// sum over its part of speech and its features, so that rare tags learn from common ones.
struct TaggerHead {
  /// The digest of the model whose states it reads, and that model's name for messages.
  std::string encoder_digest;
  std::string encoder_name;
  std::size_t first_layer = 0;
  std::size_t last_layer = 0;
  std::vector<std::string> tags;
  /// For each tag, the rows of `weights` that add up to its score.
  std::vector<std::vector<std::size_t>> attributes;
  /// Each row ends in its bias.
  std::vector<float> weights;

  WordTag tag(std::span<const float> states) const;

  std::string encode() const;
  static TaggerHead decode(std::string_view bytes);
};

}  // namespace lexgrid
