#pragma once

#include <cstddef>
#include <functional>
#include <span>
#include <string>
#include <utility>
#include <vector>

#include "core/instance.h"
#include "core/parameters.h"
#include "core/prompt.h"
#include "core/proposal.h"
#include "core/runtime.h"

namespace lexgrid {

/// Part of every pass's key. Raise it with any change to what a tokenizer or a network gives, beyond rounding.
inline constexpr std::size_t masked_model_version = 3;

/// Fills the slots of prompts. It is a view: each call borrows the model from the ModelStore, which loads it if need
/// be.
class MaskedModel {
 public:
  using Progress = std::function<void(std::size_t prompts_done)>;

  MaskedModel(Runtime& runtime, Resource model) : runtime_(runtime), model_(std::move(model)) {}

  /// Loads the model now, for a caller that times the other calls.
  void load() const;

  /// The `count` likeliest tokens for each prompt's slot, in the prompts' order. With an injection they are
  /// whole words in lowercase, each with the probability of all its spellings.
  ///
  /// `to_score` is empty, or has words for each prompt. Those that are one token become Proposal::scored, each with the
  /// probability of its spellings in every letter case.
  std::vector<Proposal> predict(std::span<const Prompt> prompts, std::size_t count, const Progress& progress,
                                std::span<const std::vector<std::string>> to_score = {}) const;

  /// For each text, the mean loss of its pieces as each in turn is masked. Too long a text loses its end.
  std::vector<double> mean_losses(std::span<const std::string> texts) const;

  /// The tokens that hold any of the target, in its sentence.
  std::size_t target_pieces(const Instance& instance) const;

 private:
  Runtime& runtime_;
  Resource model_;
};

}  // namespace lexgrid
