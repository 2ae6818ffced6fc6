#pragma once

#include <optional>

#include "models/networks/backend.h"

namespace lexgrid {

/// The settings of transformers' `generate` that bear on a beam search, under the same names.
struct BeamSettings {
  enum class EarlyStopping { no, yes, never };

  std::size_t beams = 1;
  /// Counts the start token.
  std::size_t max_length = 0;
  TokenId start = 0;
  TokenId end = 0;
  /// For a translation model, this is the token of the language to write.
  std::optional<TokenId> forced_first;
  std::optional<TokenId> forced_last;
  double length_penalty = 1;
  EarlyStopping early_stopping = EarlyStopping::no;
  std::size_t no_repeat_ngram_size = 0;
};

/// Each source's finished beams, best first, with their start and end tokens: the sequences that transformers gives.
std::vector<std::vector<std::vector<TokenId>>> beam_search(const TextNetwork& network,
                                                           std::span<const std::vector<TokenId>> sources,
                                                           const BeamSettings& settings);

}  // namespace lexgrid
