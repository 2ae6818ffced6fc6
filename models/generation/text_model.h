#pragma once

#include <span>
#include <string>
#include <utility>
#include <vector>

#include "core/instance.h"
#include "core/parameters.h"
#include "core/proposal.h"
#include "core/runtime.h"
#include "models/networks/backend.h"

namespace lexgrid {

/// Part of the key of all that a text model writes. Raise it with any change to its output.
inline constexpr std::size_t text_model_version = 3;

struct WrittenText {
  /// With the start and end tokens.
  std::vector<TokenId> ids;
  /// On one line, without special tokens.
  std::string text;
};

/// Rewrites a text. A translation model translates it into its own language. It is a view of a model in the ModelStore.
class TextModel {
 public:
  struct SubstituteSearch {
    std::size_t beams = 0;
    std::size_t most_pieces = 0;
    /// How many of the words and signs after the target are scored with a substitute.
    std::size_t words_ahead = 0;
  };

  TextModel(Runtime& runtime, Resource model) : runtime_(runtime), model_(std::move(model)) {}

  /// Loads the model now, for a caller that times the other calls.
  void load() const;

  /// Each text's beams, best first, of at most `max_tokens` tokens. The other settings are the checkpoint's own, less
  /// its least length. The texts run as one batch, and one that is too long for the model loses its end.
  std::vector<std::vector<WrittenText>> generate(std::span<const std::string> texts, const std::string& language,
                                                 std::size_t beams, std::size_t max_tokens) const;

  /// Makes the model copy the sentence as far as the target, and returns the words with which its beams go on. They
  /// are ordered by their "probability" together with the words ahead.
  Proposal substitutes(const Instance& instance, const SubstituteSearch& search) const;

 private:
  Runtime& runtime_;
  Resource model_;
};

/// Throws for a translation model that lacks the language.
void check_text_model_language(const std::filesystem::path& folder, const std::string& language);

}  // namespace lexgrid
