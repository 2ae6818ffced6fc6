#pragma once

#include <memory>
#include <set>
#include <string>
#include <string_view>
#include <vector>

#include <nlohmann/json_fwd.hpp>

#include "models/tokenizers/fragment.h"
#include "models/tokenizers/segmenter.h"
#include "models/tokenizers/vocabulary.h"

namespace lexgrid {

/// The last step of a tokenizer, which spells a fragment in the tokens of its vocabulary.
class SubwordModel {
 public:
  explicit SubwordModel(Vocabulary vocabulary) : vocabulary_(std::move(vocabulary)) {}
  virtual ~SubwordModel() = default;

  const Vocabulary& vocabulary() const { return vocabulary_; }

  /// Appends the fragment's tokens to `ids`.
  virtual void encode(const Fragment& fragment, std::vector<TokenId>& ids) const = 0;
  /// The text of one of the vocabulary's tokens.
  virtual Piece decode(const std::string& token) const = 0;
  /// What is written before a piece that continues a word. It is empty where the model marks spaces instead.
  virtual std::string_view continuation_mark() const { return ""; }

 private:
  Vocabulary vocabulary_;
};

/// The piece for text in which a space, if it has one at its start, begins a word.
Piece piece_of_text(std::string_view text);
/// The piece for a token in SentencePiece's spelling, with its space marks and its bytes such as `<0x0A>`.
Piece piece_of_marked_token(std::string_view token);

// Each takes the `model` of a `tokenizer.json`. Text that spells one of the `special` tokens is taken for text.
std::unique_ptr<SubwordModel> make_word_piece(const nlohmann::json& model);
std::unique_ptr<SubwordModel> make_byte_level_bpe(const nlohmann::json& model);
std::unique_ptr<SubwordModel> make_character_bpe(const nlohmann::json& model, const std::set<std::string>& special);
std::unique_ptr<SubwordModel> make_unigram(const nlohmann::json& model, const std::set<std::string>& special);

}  // namespace lexgrid
