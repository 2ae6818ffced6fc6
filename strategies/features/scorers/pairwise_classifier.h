#pragma once

#include <span>

#include "core/candidate.h"
#include "core/parameters.h"
#include "core/runtime.h"
#include "models/boosted_trees.h"
#include "strategies/features/scorers/character_ngrams.h"

namespace lexgrid {

/// Tells which of two words is the simpler, from the n-gram features of both.
struct PairwiseClassifier {
  static constexpr std::size_t width = 2 * CharacterNgrams::orders;

  /// The n-grams that it was trained with.
  CharacterNgrams ngrams;
  /// Label 1 says that the first word is the simpler.
  BoostedTrees trees;

  /// Declares the parameter `classifier`, for the dataset's language or for a fixed one.
  static ParameterSpec parameter(const std::string& language = "");
  static const PairwiseClassifier& shared(const Parameters& parameters, Runtime& runtime);

  static PairwiseClassifier read(const std::filesystem::path& path);
  std::string encode() const;

  /// Classifies every ordered pair, and sorts the words by their "wins". Ties keep their order.
  void sort(std::span<Candidate> candidates, const CharacterNgrams& features) const;
};

}  // namespace lexgrid
