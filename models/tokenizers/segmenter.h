#pragma once

#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include <nlohmann/json_fwd.hpp>

#include "models/networks/backend.h"

namespace lexgrid {

struct Piece {
  /// Without the marks of its tokenizer. A byte-level piece may hold part of a character.
  std::string bytes;
  bool starts_word = false;
};

/// The part of a tokenizer that differs by family: plain text to pieces and back. It never gives a special token for
/// text that spells one.
class Segmenter {
 public:
  virtual ~Segmenter() = default;

  virtual std::vector<TokenId> encode(std::string_view text) const = 0;
  /// The tokens that `text` has where it directly follows `word`. No space is put before it.
  virtual std::vector<TokenId> encode_after(std::string_view word, std::string_view text) const = 0;

  /// Empty for an id outside the vocabulary.
  virtual Piece piece(TokenId id) const = 0;
  /// Whether a word that follows `text` would have a first piece with `starts_word`. Tokenizers that mark spaces
  /// cannot tell a word's start after a bracket, for example.
  virtual bool marks_word_after(std::string_view text) const = 0;
  /// What is written before a piece that continues a word.
  virtual std::string_view continuation_mark() const { return ""; }
};

/// One of SentencePiece's tokens, whose mark stands for the space before a word.
Piece unmarked_piece(std::string_view token);

// Each takes `tokenizer.json` and `tokenizer_config.json`, and throws for a step that it would not follow exactly.
std::unique_ptr<Segmenter> make_word_piece(const nlohmann::json& tokenizer, const nlohmann::json& config);
std::unique_ptr<Segmenter> make_byte_level_bpe(const nlohmann::json& tokenizer, const nlohmann::json& config);
std::unique_ptr<Segmenter> make_sentence_piece(const nlohmann::json& tokenizer);

}  // namespace lexgrid
