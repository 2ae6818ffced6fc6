#pragma once

#include <filesystem>
#include <span>
#include <utility>
#include <vector>

#include "core/parameters.h"
#include "core/runtime.h"
#include "models/tokenizers/word_in_context.h"

namespace lexgrid {

/// BERTScore (Zhang et al., 2020) as its package computes it, without idf or rescaling. It is a view of a model in the
/// ModelStore.
class BertScorer {
 public:
  /// Layer 0 stands for the package's default for a model of this shape.
  BertScorer(Runtime& runtime, Resource model, std::size_t layer)
      : runtime_(runtime), model_(std::move(model)), layer_(layer) {}

  /// Returns the layer, or the default one for 0. Throws where the model lacks it, or has no default.
  static std::size_t resolve_layer(const std::filesystem::path& folder, std::size_t layer);

  /// The F1 of each candidate against the reference, which is encoded once.
  std::vector<double> f1(const WordInContext& reference, std::span<const WordInContext> candidates) const;

 private:
  Runtime& runtime_;
  Resource model_;
  std::size_t layer_;
};

}  // namespace lexgrid
