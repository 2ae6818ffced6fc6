#include <algorithm>

#include "core/text.h"
#include "lexicon/vectors/sources.h"
#include "models/backend_loader.h"
#include "models/checkpoints/encoder_config.h"
#include "models/model_folder.h"
#include "models/tokenizers/tokenizer.h"

namespace lexgrid {
namespace {

class ModelEmbeddings : public WordVectors {
 public:
  explicit ModelEmbeddings(const std::filesystem::path& folder)
      : config_(read_encoder_config(folder / config_file)),
        tokenizer_(load_tokenizer(folder)),
        table_(load_backend().read_embeddings(config_, *open_checkpoint(folder))) {
    for (TokenId id = 0; id < config_.vocabulary; ++id) {
      const Piece piece = tokenizer_.segmenter->piece(id);
      if (piece.starts_word && is_word(piece.bytes) && !tokenizer_.special_tokens.contains(id)) words_.push_back(id);
    }
  }

  std::size_t width() const override { return static_cast<std::size_t>(config_.width); }
  std::size_t size() const override { return words_.size(); }
  std::string word(std::size_t row) const override { return tokenizer_.segmenter->piece(words_[row]).bytes; }

  std::optional<std::size_t> row_of(const std::string& word) const override {
    const auto pieces = pieces_of(word);
    if (pieces.size() != 1 || !std::ranges::binary_search(words_, pieces.front())) return std::nullopt;
    return std::ranges::lower_bound(words_, pieces.front()) - words_.begin();
  }

  void copy_row(std::size_t row, std::span<float> vector) const override {
    std::ranges::copy(embedding(words_[row]), vector.begin());
  }

  std::vector<float> vector_of(const std::string& word) const override {
    std::vector<float> mean(width());
    const auto pieces = pieces_of(word);
    for (const TokenId piece : pieces) {
      for (std::size_t i = 0; i < mean.size(); ++i) mean[i] += embedding(piece)[i] / static_cast<float>(pieces.size());
    }
    return mean;
  }

 private:
  std::vector<TokenId> pieces_of(const std::string& word) const {
    auto pieces = tokenizer_.segmenter->encode(' ' + word);
    std::erase_if(pieces,
                  [&](TokenId id) { return id >= config_.vocabulary || tokenizer_.special_tokens.contains(id); });
    return pieces;
  }

  std::span<const float> embedding(TokenId id) const {
    return std::span(table_).subspan(static_cast<std::size_t>(id) * width(), width());
  }

  EncoderConfig config_;
  Tokenizer tokenizer_;
  std::vector<float> table_;
  /// The ids of the vocabulary's whole words, in ascending order.
  std::vector<TokenId> words_;
};

}  // namespace

std::unique_ptr<WordVectors> load_model_embeddings(const std::filesystem::path& folder) {
  return std::make_unique<ModelEmbeddings>(folder);
}

}  // namespace lexgrid
