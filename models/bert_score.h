#pragma once

#include "models/word_encoder.h"

namespace lexgrid {

/// BERTScore (Zhang et al., 2020) as its package computes it, without idf or rescaling.
class BertScorer {
 public:
  /// Layer 0 stands for the package's default for a model of this shape.
  BertScorer(const std::filesystem::path& folder, std::size_t layer, const ComputeOptions& options);

  /// That layer itself. Throws where the model lacks it, or has no default.
  static std::size_t resolve_layer(const std::filesystem::path& folder, std::size_t layer);

  /// The F1 of each candidate against the reference, which is encoded once.
  std::vector<double> f1(const WordInContext& reference, std::span<const WordInContext> candidates) const;

 private:
  std::size_t layer_;
  WordEncoder encoder_;
};

}  // namespace lexgrid
