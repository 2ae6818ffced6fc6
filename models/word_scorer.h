#pragma once

#include <filesystem>
#include <functional>
#include <memory>
#include <span>
#include <string>
#include <vector>

#include "core/prompt.h"
#include "core/runtime.h"
#include "models/batches.h"
#include "models/networks/backend.h"
#include "models/tokenizers/prompt_encoding.h"
#include "models/tokenizers/tokenizer.h"

namespace lexgrid {

/// Scores words of several pieces. A word of k pieces gets the sum of their log-probabilities under k masks, so one
/// pass for each k scores every word.
class WordScorer {
 public:
  /// All that the model makes of one prompt: the rows of one mask, then those of two masks, and so on.
  using Slots = std::vector<float>;

  /// Words, ready to be scored.
  struct Words {
    /// Each once.
    std::vector<TokenId> tokens;
    /// For each word, its pieces as places in `tokens`.
    std::vector<std::vector<std::uint32_t>> pieces;
  };

  WordScorer(const std::filesystem::path& folder, const ComputeOptions& options);

  /// With one mask, and with room for more.
  EncodedPrompt encode(const Prompt& prompt, std::size_t most_pieces) const;

  /// With one mask in the slot, and with each number up to `most_pieces`.
  std::vector<Slots> read(std::span<const Prompt> prompts, std::size_t most_pieces) const;

  /// As they would follow a space.
  Words segment(std::span<const std::string> words) const;

  /// A row for each prompt, and a column for each word. NaN for a word of more pieces than were read.
  std::vector<std::vector<float>> score(std::span<const Slots> slots, const Words& words) const;

 private:
  EncoderConfig config_;
  Tokenizer tokenizer_;
  std::unique_ptr<MaskedNetwork> network_;
  mutable TokenBudget budget_;
};

/// Throws for a model that cannot fill several masks.
void check_word_scorer(const std::filesystem::path& folder, const std::string& language);

}  // namespace lexgrid
