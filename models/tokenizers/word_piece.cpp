#include "core/text.h"
#include "models/tokenizers/subword_model.h"

namespace lexgrid {
namespace {

class WordPiece : public SubwordModel {
 public:
  explicit WordPiece(const nlohmann::json& model)
      : SubwordModel(Vocabulary(model.at("vocab"))),
        unknown_(vocabulary().at(model.at("unk_token"))),
        mark_(model.at("continuing_subword_prefix")),
        longest_word_(model.at("max_input_chars_per_word")) {}

  /// Takes the longest piece again and again. A word that cannot be spelt whole is one unknown token.
  void encode(const Fragment& fragment, std::vector<TokenId>& ids) const override {
    const std::u32string characters = to_code_points(fragment.text);
    std::u32string_view word = characters;
    const std::size_t start = ids.size();
    const bool too_long = word.size() > longest_word_;
    for (std::size_t length = word.size(); !too_long && length > 0;) {
      const bool continues = fragment.position == TextPosition::attached || ids.size() > start;
      const TokenId id = vocabulary().find((continues ? mark_ : "") + to_utf8(word.substr(0, length)));
      if (id == Vocabulary::absent) {
        --length;
        continue;
      }
      ids.push_back(id);
      word.remove_prefix(length);
      length = word.size();
    }
    if (word.empty()) return;
    ids.resize(start);
    ids.push_back(unknown_);
  }

  Piece decode(const std::string& token) const override {
    const bool continues = token.size() > mark_.size() && token.starts_with(mark_);
    return {continues ? token.substr(mark_.size()) : token, !continues};
  }

  std::string_view continuation_mark() const override { return mark_; }

 private:
  TokenId unknown_;
  std::string mark_;
  std::size_t longest_word_;
};

}  // namespace

std::unique_ptr<SubwordModel> make_word_piece(const nlohmann::json& model) {
  return std::make_unique<WordPiece>(model);
}

}  // namespace lexgrid
