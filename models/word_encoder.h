#pragma once

#include <filesystem>
#include <functional>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "core/runtime.h"
#include "models/batches.h"
#include "models/tokenizers/tokenizer.h"
#include "models/tokenizers/word_in_context.h"

namespace lexgrid {

/// A masked model's view of words in their sentences. It loads and runs no layer above the last that is asked for.
class WordEncoder {
 public:
  using Sentence = std::vector<std::string>;
  /// Gets the states of one word's first piece and of its last, side by side.
  using Visit = std::function<void(std::size_t sentence, std::size_t word, std::span<const float> states)>;

  struct TextStates {
    /// A row for each token, with the special one at each end.
    std::span<float> tokens;
    /// Those of the word's pieces.
    std::span<const float> word;
  };

  /// A piece's state is the mean over these layers, counted from 1.
  WordEncoder(const std::filesystem::path& folder, std::size_t first_layer, std::size_t last_layer,
              const ComputeOptions& options);

  /// Visits every word in order, or each sentence's `only_word`. A sentence too long for the model is read in parts.
  void encode(std::span<const Sentence> sentences, const Visit& visit, std::optional<std::size_t> only_word = {}) const;

  /// Visits each text in order. Every text follows a space, and one that is too long keeps what is nearest its word.
  void encode_texts(std::span<const WordInContext> texts, const std::function<void(const TextStates&)>& visit) const;

  /// A row for each text: the mean over its word's pieces.
  std::vector<float> word_means(std::span<const WordInContext> texts) const;

  std::size_t width() const { return static_cast<std::size_t>(config_.width); }

 private:
  /// Its slot is the word.
  MaskedSequence frame(const WordInContext& text) const;
  /// Visits the states of each sequence's slot, in order.
  void visit_slots(std::span<const MaskedSequence> sequences, const std::function<void(std::span<float>)>& visit) const;

  EncoderConfig config_;
  Tokenizer tokenizer_;
  std::unique_ptr<MaskedNetwork> network_;
  std::size_t first_layer_;
  mutable TokenBudget budget_;
};

/// Throws for a model that gives no states, and for one that is plainly of another language.
void check_word_encoder(const std::filesystem::path& folder, const std::string& language);

}  // namespace lexgrid
