#pragma once

#include <filesystem>
#include <memory>
#include <span>
#include <string>
#include <vector>

#include "core/runtime.h"
#include "models/generation/beam_search.h"
#include "models/tokenizers/tokenizer.h"

namespace lexgrid {

/// Part of the key of all that a text model writes. Raise it with any change to its output.
inline constexpr std::size_t text_model_version = 2;

struct WrittenText {
  /// With the start and end tokens.
  std::vector<TokenId> ids;
  /// On one line, without special tokens.
  std::string text;
};

/// BART or Pegasus: it writes text for text.
class TextModel {
 public:
  TextModel(const std::filesystem::path& folder, const ComputeOptions& options);

  /// Each text's beams, best first, of at most `max_tokens` tokens. The other settings are the checkpoint's own, less
  /// its least length. The texts run as one batch, and one that is too long for the model loses its end.
  std::vector<std::vector<WrittenText>> generate(std::span<const std::string> texts, std::size_t beams,
                                                 std::size_t max_tokens) const;

 private:
  std::vector<TokenId> encode(const std::string& text) const;
  std::string decode(std::span<const TokenId> ids) const;

  Seq2SeqConfig config_;
  BeamSettings settings_;
  TextTokenizer tokenizer_;
  std::unique_ptr<TextNetwork> network_;
};

}  // namespace lexgrid
