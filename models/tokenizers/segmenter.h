#pragma once

#include <memory>
#include <span>
#include <string>
#include <string_view>
#include <unordered_map>
#include <vector>

#include "core/instance.h"
#include "models/networks/backend.h"
#include "models/tokenizers/added_tokens.h"
#include "models/tokenizers/normalizers.h"
#include "models/tokenizers/pre_tokenizers.h"

namespace lexgrid {

class SubwordModel;

struct Piece {
  /// Without the marks of its tokenizer. A piece of a tokenizer that knows bytes may hold part of a character.
  std::string bytes;
  bool starts_word = false;
};

/// Turns text into tokens and back, in the steps of the `tokenizers` library: added tokens, the normalizer, the
/// pre-tokenizer, then the model. Outside markup it never gives a special token for text that spells one.
class Segmenter {
 public:
  /// Throws where the steps leave no way to tell which pieces start a word.
  Segmenter(const std::vector<AddedToken>& added, Normalizer normalizer, PreTokenizer pre_tokenizer,
            std::unique_ptr<SubwordModel> model);
  ~Segmenter();

  /// Within the byte ranges of `markup`, a special token's spelling stands for that token.
  std::vector<TokenId> encode(std::string_view text, TextPosition position = TextPosition::start,
                              std::span<const Span> markup = {}) const;
  /// The tokens that `text` has where it directly follows `word`. No space is put before it.
  std::vector<TokenId> encode_after(std::string_view word, std::string_view text) const;

  /// Empty for an id outside the vocabulary. A word that was added to the vocabulary starts a word.
  Piece piece(TokenId id) const;
  /// Whether a word that follows `text` would have a first piece with `starts_word`. Tokenizers that mark spaces
  /// cannot tell a word's start after a bracket, for example.
  bool marks_word_after(std::string_view text) const;
  /// What is written before a piece that continues a word.
  std::string_view continuation_mark() const;

 private:
  std::vector<Fragment> fragments_of(const std::string& text) const;
  void encode_section(std::string_view text, Span section, TextPosition position, std::span<const Span> markup,
                      std::vector<TokenId>& ids) const;

  Normalizer normalizer_;
  PreTokenizer pre_tokenizer_;
  std::unique_ptr<SubwordModel> model_;
  /// Added tokens are looked for either before the normalizer or after it.
  AddedTokenFinder raw_tokens_;
  AddedTokenFinder normalized_tokens_;
  /// The added tokens that the model's own vocabulary lacks.
  std::unordered_map<TokenId, Piece> added_pieces_;
  bool marks_first_word_ = false;
};

}  // namespace lexgrid
