#include "models/tokenizers/sentence_piece.h"

#include <sentencepiece_processor.h>

namespace lexgrid {
namespace {

using sentencepiece::ModelProto;
using sentencepiece::SentencePieceProcessor;

void check_status(const sentencepiece::util::Status& status) {
  if (!status.ok()) throw Error("SentencePiece failed: {}", status.ToString());
}

/// A processor that leaves spaces as it finds them.
std::shared_ptr<SentencePieceProcessor> load_processor(ModelProto model) {
  model.mutable_normalizer_spec()->set_add_dummy_prefix(false);
  model.mutable_normalizer_spec()->set_remove_extra_whitespaces(false);
  model.mutable_normalizer_spec()->set_escape_whitespaces(false);
  // A file's own test samples expect the steps that are turned off here.
  model.clear_self_test_data();
  auto processor = std::make_shared<SentencePieceProcessor>();
  check_status(processor->Load(std::make_unique<ModelProto>(std::move(model))));
  return processor;
}

void add_piece(ModelProto& model, const std::string& text, float score, ModelProto::SentencePiece::Type type) {
  auto* piece = model.add_pieces();
  piece->set_piece(text);
  piece->set_score(score);
  piece->set_type(type);
}

class SentencePieceModel : public SubwordModel {
 public:
  SentencePieceModel(ModelProto model, Vocabulary ids, TokenId unknown, std::set<std::string> special)
      : SubwordModel(std::move(ids)), unknown_(unknown), special_(std::move(special)) {
    model.mutable_normalizer_spec()->clear_precompiled_charsmap();
    for (auto& piece : *model.mutable_pieces()) {
      if (piece.type() != ModelProto::SentencePiece::UNKNOWN && special_.contains(piece.piece()))
        piece.set_type(ModelProto::SentencePiece::CONTROL);
    }
    processor_ = load_processor(std::move(model));
  }

  void encode(const Fragment& fragment, std::vector<TokenId>& ids) const override {
    std::vector<std::string> pieces;
    check_status(processor_->Encode(fragment.text, &pieces));
    // The library gives a run of unknown characters as it stands.
    for (const std::string& piece : pieces) {
      const TokenId id = vocabulary().find(piece);
      ids.push_back(id == Vocabulary::absent || special_.contains(piece) ? unknown_ : id);
    }
  }

  Piece decode(const std::string& token) const override { return piece_of_marked_token(token); }

 private:
  TokenId unknown_;
  std::set<std::string> special_;
  std::shared_ptr<SentencePieceProcessor> processor_;
};

}  // namespace

Normalizer make_character_map(const std::string& compiled) {
  ModelProto model;
  add_piece(model, "<unk>", 0, ModelProto::SentencePiece::UNKNOWN);
  add_piece(model, std::string(space_mark), 0, ModelProto::SentencePiece::NORMAL);
  model.mutable_normalizer_spec()->set_precompiled_charsmap(compiled);
  return [processor = load_processor(std::move(model))](const Fragment& fragment) {
    return processor->Normalize(fragment.text);
  };
}

std::unique_ptr<SubwordModel> make_sentence_piece(ModelProto model, Vocabulary vocabulary, TokenId unknown,
                                                  const std::set<std::string>& special) {
  return std::make_unique<SentencePieceModel>(std::move(model), std::move(vocabulary), unknown, special);
}

std::unique_ptr<SubwordModel> make_unigram(const nlohmann::json& model, const std::set<std::string>& special) {
  if (value_or(model, "byte_fallback", false)) throw Error("Unigram with byte fallback is not supported");
  const nlohmann::json& listed = model.at("vocab");
  Vocabulary vocabulary;
  for (const nlohmann::json& piece : listed) vocabulary.add(piece.at(0), vocabulary.size());
  const TokenId unknown = model.at("unk_id");
  const std::string unknown_token = listed.at(unknown).at(0);

  // The library refuses a piece that is listed twice, as CamemBERT's `<unk>` is.
  ModelProto pieces;
  for (TokenId id = 0; id < vocabulary.size(); ++id) {
    const std::string token = listed.at(id).at(0);
    if (vocabulary.find(token) != id) continue;
    add_piece(pieces, token, listed.at(id).at(1),
              token == unknown_token ? ModelProto::SentencePiece::UNKNOWN : ModelProto::SentencePiece::NORMAL);
  }
  return make_sentence_piece(std::move(pieces), std::move(vocabulary), unknown, special);
}

}  // namespace lexgrid
