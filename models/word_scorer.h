#pragma once

#include <cstdint>
#include <filesystem>
#include <span>
#include <string>
#include <utility>
#include <vector>

#include "core/parameters.h"
#include "core/prompt.h"
#include "core/runtime.h"
#include "models/networks/backend.h"
#include "models/tokenizers/prompt_encoding.h"

namespace lexgrid {

/// Scores words of several pieces. A word of k pieces gets the sum of their log-probabilities under k masks, so one
/// pass for each k scores every word. It is a view of a model in the ModelStore.
class WordScorer {
 public:
  /// All that the model makes of one prompt: the rows of one mask, then those of two masks, and so on.
  using Slots = std::vector<float>;

  /// Words, ready to be scored.
  struct Words {
    /// The distinct pieces of all the words.
    std::vector<TokenId> tokens;
    /// For each word, its pieces as places in `tokens`.
    std::vector<std::vector<std::uint32_t>> pieces;
  };

  WordScorer(Runtime& runtime, Resource model) : runtime_(runtime), model_(std::move(model)) {}

  /// Encodes the prompt with one mask, and leaves room for `most_pieces` of them.
  EncodedPrompt encode(const Prompt& prompt, std::size_t most_pieces) const;

  /// Runs the model on each prompt with every number of masks from 1 to `most_pieces` in its slot.
  std::vector<Slots> read(std::span<const Prompt> prompts, std::size_t most_pieces) const;

  /// Splits the words into the pieces that they would have after a space, or without one in a language that has none.
  Words segment(std::span<const std::string> words) const;

  /// A row for each prompt, and a column for each word. NaN for a word of more pieces than were read.
  std::vector<std::vector<float>> score(std::span<const Slots> slots, const Words& words) const;

 private:
  Runtime& runtime_;
  Resource model_;
};

/// Throws for a model that cannot fill several masks.
void check_word_scorer(const std::filesystem::path& folder, const std::string& language);

}  // namespace lexgrid
