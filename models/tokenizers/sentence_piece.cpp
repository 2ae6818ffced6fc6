#include <algorithm>
#include <functional>
#include <set>
#include <utility>

#include <boost/algorithm/string/replace.hpp>
#include <sentencepiece_model.pb.h>
#include <sentencepiece_processor.h>

#include "core/cache/digest.h"
#include "core/text.h"
#include "models/json_file.h"
#include "models/tokenizers/regex.h"
#include "models/tokenizers/segmenter.h"

// The SentencePiece library does the work, on a model built from `tokenizer.json`: fine-tuned folders have no other.
namespace lexgrid {
namespace {

using nlohmann::json;
using sentencepiece::ModelProto;
using sentencepiece::SentencePieceProcessor;
using Normalizer = std::function<std::string(const std::string&)>;

constexpr std::string_view space_mark = "▁";

void check(const sentencepiece::util::Status& status) {
  if (!status.ok()) throw Error("SentencePiece failed: {}", status.ToString());
}

/// A processor that leaves spaces as it finds them.
std::shared_ptr<SentencePieceProcessor> load_processor(std::unique_ptr<ModelProto> model) {
  model->mutable_normalizer_spec()->set_add_dummy_prefix(false);
  model->mutable_normalizer_spec()->set_remove_extra_whitespaces(false);
  model->mutable_normalizer_spec()->set_escape_whitespaces(false);
  auto processor = std::make_shared<SentencePieceProcessor>();
  check(processor->Load(std::move(model)));
  return processor;
}

void add_piece(ModelProto& model, const std::string& text, float score, ModelProto::SentencePiece::Type type) {
  auto* piece = model.add_pieces();
  piece->set_piece(text);
  piece->set_score(score);
  piece->set_type(type);
}

Normalizer character_map(const std::string& base64) {
  auto model = std::make_unique<ModelProto>();
  add_piece(*model, "<unk>", 0, ModelProto::SentencePiece::UNKNOWN);
  add_piece(*model, std::string(space_mark), 0, ModelProto::SentencePiece::NORMAL);
  model->mutable_normalizer_spec()->set_precompiled_charsmap(from_base64(base64));
  return [processor = load_processor(std::move(model))](const std::string& text) { return processor->Normalize(text); };
}

Normalizer make_normalizer(const json& step) {
  const std::string type = step.at("type");
  if (type == "Precompiled") return character_map(step.at("precompiled_charsmap"));
  if (type == "NFKD") return decompose;
  if (type == "Lowercase") return lowercase_each;
  if (type == "StripAccents") {
    return
        [marks = std::make_shared<Regex>(R"(\p{M})")](const std::string& text) { return marks->replace_all(text, ""); };
  }
  if (type == "Replace" && step.at("pattern").contains("String")) {
    return [from = step.at("pattern").at("String").get<std::string>(), to = step.at("content").get<std::string>()](
               const std::string& text) { return boost::replace_all_copy(text, from, to); };
  }
  if (type == "Replace") {
    const auto pattern = std::make_shared<Regex>(step.at("pattern").at("Regex").get<std::string>());
    return [pattern, content = step.at("content").get<std::string>()](const std::string& text) {
      return pattern->replace_all(text, content);
    };
  }
  if (type == "Strip" && step.value("strip_right", false) && !step.value("strip_left", false)) {
    return [](const std::string& text) { return std::string(trim_end(text)); };
  }
  throw Error("the normalizer '{}' is not supported", type);
}

/// A step, the steps of a Sequence, or none for null.
json steps_of(const json& step, const char* sequence_key) {
  if (step.is_null()) return json::array();
  return step.at("type") == "Sequence" ? step.at(sequence_key) : json::array({step});
}

bool is_plain_metaspace(const json& step) {
  return step.at("type") == "Metaspace" && step.at("replacement") == space_mark &&
         value_or(step, "add_prefix_space", true) &&
         value_or<std::string>(step, "prepend_scheme", "always") == "always" && value_or(step, "split", true);
}

std::shared_ptr<SentencePieceProcessor> load_unigram(const json& tokenizer) {
  const json& unigram = tokenizer.at("model");
  if (value_or(unigram, "byte_fallback", false)) throw Error("byte fallback is not supported");
  std::set<int> special;
  for (const json& added : tokenizer.at("added_tokens")) special.insert(added.at("id").get<int>());
  const int unknown = unigram.at("unk_id");

  auto model = std::make_unique<ModelProto>();
  for (const json& piece : unigram.at("vocab")) {
    const int id = model->pieces_size();
    const auto known = special.contains(id) ? ModelProto::SentencePiece::CONTROL : ModelProto::SentencePiece::NORMAL;
    add_piece(*model, piece.at(0), piece.at(1), id == unknown ? ModelProto::SentencePiece::UNKNOWN : known);
  }
  return load_processor(std::move(model));
}

class SentencePiece : public Segmenter {
 public:
  explicit SentencePiece(const json& tokenizer) : unigram_(load_unigram(tokenizer)) {
    for (const json& step : steps_of(tokenizer.at("normalizer"), "normalizers"))
      normalizers_.push_back(make_normalizer(step));
    const json steps = steps_of(tokenizer.at("pre_tokenizer"), "pretokenizers");
    const bool splits_first = steps.size() == 2 && steps.front().at("type") == "WhitespaceSplit";
    if ((steps.size() != 1 && !splits_first) || !is_plain_metaspace(steps.back())) {
      throw Error("only XLM-RoBERTa's and XLNet's form of the Metaspace pre-tokenizer is supported");
    }
    words_ = std::make_unique<Regex>(splits_first ? R"(\P{WSpace}+)" : "(?s).+");
  }

  std::vector<TokenId> encode(std::string_view text) const override { return encode_run(text, true); }

  std::vector<TokenId> encode_after(std::string_view /*word*/, std::string_view text) const override {
    return encode_run(text, false);
  }

  Piece piece(TokenId id) const override {
    if (id >= unigram_->GetPieceSize()) return {};
    return unmarked_piece(unigram_->IdToPiece(id));
  }

  bool marks_word_after(std::string_view text) const override { return text.empty() || text.ends_with(' '); }

 private:
  /// With `opens_word`, the text counts as following a space.
  std::vector<TokenId> encode_run(std::string_view raw, bool opens_word) const {
    std::string text(raw);
    for (const Normalizer& normalize : normalizers_) text = normalize(text);
    opens_word |= !text.starts_with(trim(text));
    std::vector<TokenId> ids;
    for (std::string& word : words_->find_all(text)) {
      boost::replace_all(word, " ", space_mark);
      if (std::exchange(opens_word, true) && !word.starts_with(space_mark)) word.insert(0, space_mark);
      for (const std::string& part : from_each_mark_.find_all(word)) {
        std::vector<int> pieces;
        check(unigram_->Encode(part, &pieces));
        ids.insert(ids.end(), pieces.begin(), pieces.end());
      }
    }
    return ids;
  }

  std::shared_ptr<SentencePieceProcessor> unigram_;
  std::vector<Normalizer> normalizers_;
  std::unique_ptr<Regex> words_;
  Regex from_each_mark_{"▁[^▁]*|[^▁]+"};
};

}  // namespace

Piece unmarked_piece(std::string_view token) {
  const bool marked = token.starts_with(space_mark);
  return {std::string(token.substr(marked ? space_mark.size() : 0)), marked};
}

std::unique_ptr<Segmenter> make_sentence_piece(const json& tokenizer) {
  return std::make_unique<SentencePiece>(tokenizer);
}

}  // namespace lexgrid
