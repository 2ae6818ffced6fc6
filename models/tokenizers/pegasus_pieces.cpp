#include <sentencepiece_processor.h>

#include "core/error.h"
#include "models/tokenizers/tokenizer.h"

// Pegasus as it was first published, with `spiece.model` and no `tokenizer.json`.
namespace lexgrid {
namespace {

/// SentencePiece's ids, but for the pad and the end, follow those of this many reserved tokens.
constexpr TokenId offset = 103;

class PegasusPieces : public Segmenter {
 public:
  explicit PegasusPieces(const std::filesystem::path& path) {
    if (!processor_.Load(path.string()).ok()) throw Error("{} is damaged, or no SentencePiece model", path.string());
  }

  TokenId unknown() const { return processor_.unk_id() + offset; }

  std::vector<TokenId> encode(std::string_view text) const override {
    std::vector<TokenId> ids = processor_.EncodeAsIds(text);
    for (TokenId& id : ids) id += offset;
    return ids;
  }

  std::vector<TokenId> encode_after(std::string_view /*word*/, std::string_view /*text*/) const override {
    throw Error("Pegasus has no mask for text to follow");
  }

  Piece piece(TokenId id) const override {
    if (id < offset || id - offset >= processor_.GetPieceSize()) return {};
    return unmarked_piece(processor_.IdToPiece(id - offset));
  }

  bool marks_word_after(std::string_view text) const override { return text.empty() || text.ends_with(' '); }

 private:
  sentencepiece::SentencePieceProcessor processor_;
};

}  // namespace

TextTokenizer load_pegasus_pieces(const std::filesystem::path& path) {
  auto pieces = std::make_unique<PegasusPieces>(path);
  std::set<TokenId> special{pieces->unknown()};
  for (TokenId id = 0; id < offset + 2; ++id) special.insert(id);
  return {std::move(pieces), std::move(special)};
}

}  // namespace lexgrid
