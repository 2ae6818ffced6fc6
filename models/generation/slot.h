#pragma once

#include <cstddef>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "core/prompt.h"
#include "models/generation/prompt_tree.h"
#include "models/model_store.h"

namespace lexgrid {

/// The place at the end of a prompt where a model that writes from left to right is to put a word. It refers to the
/// model and the tree, which must outlive it.
class Slot {
 public:
  /// `frame` is the tokens that precede the text, which a causal model's tokenizer supplies itself. Too long a prompt
  /// loses the start of its text, and the text after the slot may take half of the model's positions.
  Slot(const LoadedTextModel& model, PromptTree& tree, const Prompt& prompt, std::span<const TokenId> frame = {});

  /// For each word, the sum of the log-probabilities of its pieces, and that of what the prompt's `end` asks for. NaN
  /// for a word without pieces, or with more than fit.
  std::vector<double> log_probabilities(std::span<const std::string> words) const;

  /// The space before the slot, if there is one, belongs to the first piece.
  std::vector<TokenId> pieces_of(std::string_view word) const;
  /// The word or phrase whose own pieces these are. Empty where they are not those of any.
  std::string word_of(std::span<const TokenId> pieces) const;
  /// The tokens that a word can begin with here.
  TokenSet first_pieces() const;
  /// The tokens that end a word as the prompt's `end` asks. Empty where that asks for no such token.
  TokenSet end_tokens() const;
  /// Whether such a token is needed after the word. Any piece may end a word of a script without spaces.
  bool needs_end_token(std::string_view word) const;

  const std::vector<TokenId>& prompt() const { return prompt_; }
  bool is_shortened() const { return is_shortened_; }
  /// The most pieces that a word may have.
  std::size_t room() const { return model_.config.decoder.max_tokens() - prompt_.size() - after_.size(); }
  SlotEnd end() const { return end_; }
  const WordTokens& word_tokens() const { return model_.word_tokens; }
  PromptTree& tree() const { return tree_; }

 private:
  /// Scores the first words, as many as make `most_rows` rows, in one pass.
  std::vector<double> score_first(std::span<const std::string> words, std::size_t most_rows) const;

  const LoadedTextModel& model_;
  PromptTree& tree_;
  SlotEnd end_;
  /// Without the spaces at its end.
  std::string before_;
  bool is_spaced_ = false;
  std::vector<TokenId> prompt_;
  /// The tokens after the slot, where they count.
  std::vector<TokenId> after_;
  bool is_shortened_ = false;
};

}  // namespace lexgrid
