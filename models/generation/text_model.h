#pragma once

#include <span>
#include <string>
#include <utility>
#include <vector>

#include "core/parameters.h"
#include "core/runtime.h"
#include "models/networks/backend.h"

namespace lexgrid {

/// Part of the key of all that a text model writes. Raise it with any change to its output.
inline constexpr std::size_t text_model_version = 2;

struct WrittenText {
  /// With the start and end tokens.
  std::vector<TokenId> ids;
  /// On one line, without special tokens.
  std::string text;
};

/// Writes text for text, by beam search. It is a view of a model in the ModelStore.
class TextModel {
 public:
  TextModel(Runtime& runtime, Resource model) : runtime_(runtime), model_(std::move(model)) {}

  /// Each text's beams, best first, of at most `max_tokens` tokens. The other settings are the checkpoint's own, less
  /// its least length. The texts run as one batch, and one that is too long for the model loses its end.
  std::vector<std::vector<WrittenText>> generate(std::span<const std::string> texts, std::size_t beams,
                                                 std::size_t max_tokens) const;

 private:
  Runtime& runtime_;
  Resource model_;
};

}  // namespace lexgrid
