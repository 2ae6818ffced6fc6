#pragma once

#include <span>
#include <string>
#include <utility>
#include <vector>

#include "core/parameters.h"
#include "core/prompt.h"
#include "core/proposal.h"
#include "core/runtime.h"

namespace lexgrid {

/// Part of the key of all that a causal model gives. Raise it with any change to that, beyond rounding.
inline constexpr std::size_t causal_model_version = 1;

/// Reads a prompt as far as its slot, and says what may stand there. It is a view of a model in the ModelStore.
/// A prompt has no separate context, no injection and no noise.
class CausalModel {
 public:
  struct Scores {
    /// See Slot::log_probabilities.
    std::vector<double> log_probabilities;
    /// The prompt was cut to fit the model.
    bool shortened = false;
  };

  /// Views with the same `template_key` have prompts that begin alike, and that beginning is computed once.
  CausalModel(Runtime& runtime, Resource model, std::string template_key = "")
      : runtime_(runtime), model_(std::move(model)), template_key_(std::move(template_key)) {}

  /// Loads the model now, for a caller that times the other calls.
  void load() const;

  /// See likeliest_words.
  Proposal propose(const Prompt& prompt, std::size_t count) const;
  Scores score(const Prompt& prompt, std::span<const std::string> words) const;

 private:
  Runtime& runtime_;
  Resource model_;
  std::string template_key_;
};

}  // namespace lexgrid
