#pragma once

#include <filesystem>
#include <functional>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <utility>
#include <vector>

#include "core/parameters.h"
#include "core/runtime.h"
#include "models/networks/backend.h"
#include "models/tokenizers/word_in_context.h"

namespace lexgrid {

struct LoadedMaskedModel;

/// Gives a masked model's hidden states for words in their sentences. It is a view of a model in the ModelStore, and
/// loads and runs neither the output head nor any layer above the last that is asked for.
class WordEncoder {
 public:
  using Sentence = std::vector<std::string>;
  /// Gets the states of one word's first piece and of its last, side by side.
  using Visit = std::function<void(std::size_t sentence, std::size_t word, std::span<const float> states)>;

  struct TextStates {
    /// A row for each token, with the special one at each end.
    std::span<float> tokens;
    /// The rows of the word's pieces.
    std::span<const float> word;
  };

  /// A piece's state is the mean over these layers, counted from 1. Every call throws if the model lacks them.
  WordEncoder(Runtime& runtime, Resource model, std::size_t first_layer, std::size_t last_layer)
      : runtime_(runtime), model_(std::move(model)), first_layer_(first_layer), last_layer_(last_layer) {}

  /// Visits every word in order, or each sentence's `only_word`. A sentence too long for the model is read in parts.
  void encode(std::span<const Sentence> sentences, const Visit& visit, std::optional<std::size_t> only_word = {}) const;

  /// Visits each text in order. Every text follows a space, and one that is too long keeps what is nearest its word.
  void encode_texts(std::span<const WordInContext> texts, const std::function<void(const TextStates&)>& visit) const;

  /// A row for each text: the mean over its word's pieces.
  std::vector<float> word_means(std::span<const WordInContext> texts) const;

  std::size_t width() const;

 private:
  std::shared_ptr<LoadedMaskedModel> borrow() const;
  /// Visits the states of each sequence's slot, in order.
  void visit_slots(std::span<const MaskedSequence> sequences, const std::function<void(std::span<float>)>& visit) const;

  Runtime& runtime_;
  Resource model_;
  std::size_t first_layer_;
  std::size_t last_layer_;
};

/// Throws for a model that gives no states, and for one that is plainly of another language.
void check_word_encoder(const std::filesystem::path& folder, const std::string& language);

}  // namespace lexgrid
