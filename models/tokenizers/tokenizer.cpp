#include "models/tokenizers/tokenizer.h"

#include "models/json_file.h"
#include "models/model_folder.h"
#include "models/tokenizers/vocabulary_file.h"

namespace lexgrid {
namespace {

using nlohmann::json;

/// Older files do not name their model's type, but its keys tell.
std::unique_ptr<Segmenter> make_segmenter(const json& tokenizer, const json& config) {
  const json& model = tokenizer.at("model");
  if (model.contains("merges")) return make_byte_level_bpe(tokenizer, config);
  if (model.contains("unk_id")) return make_sentence_piece(tokenizer);
  if (model.contains("max_input_chars_per_word")) return make_word_piece(tokenizer, config);
  throw Error("its model is not supported; WordPiece, byte-level BPE and Unigram are");
}

Frame frame_from_template(const json& processor) {
  const auto id_of = [&](const json& item) -> TokenId {
    return processor.at("special_tokens").at(item.at("SpecialToken").at("id").get<std::string>()).at("ids").at(0);
  };
  const json& single = processor.at("single");
  const json& pair = processor.at("pair");
  // XLNet's special tokens both follow the text. Its prompts go without them, so any frame will do.
  if (single.size() == 3 && single.at(0).contains("Sequence"))
    return {id_of(single.at(2)), id_of(single.at(1)), {id_of(single.at(1))}};
  if (single.size() != 3 || pair.size() < 4) throw Error("its template must have one special token at each end");
  Frame frame{id_of(single.at(0)), id_of(single.at(2)), {}, pair.at(pair.size() - 2).at("Sequence").at("type_id") == 1};
  for (std::size_t i = 2; i + 2 < pair.size(); ++i) frame.between.push_back(id_of(pair.at(i)));
  return frame;
}

Frame read_frame(const json& processor) {
  const std::string type = processor.at("type");
  if (type == "TemplateProcessing") return frame_from_template(processor);
  if (type != "BertProcessing" && type != "RobertaProcessing")
    throw Error("the post-processor '{}' is not supported", type);
  const TokenId opening = processor.at("cls").at(1);
  const TokenId closing = processor.at("sep").at(1);
  if (type == "BertProcessing") return {opening, closing, {closing}, true};
  return {opening, closing, {closing, closing}, false};
}

bool is_mask(const std::string& token, const json& config) {
  if (!config.contains("mask_token")) return token == "[MASK]" || token == "<mask>";
  const json& named = config.at("mask_token");
  return (named.is_object() ? named.at("content") : named) == token;
}

void require_special(const json& added) {
  if (added.at("special") == true) return;
  throw Error("words added to the vocabulary, such as '{}', are not supported", added.at("content").get<std::string>());
}

TextTokenizer interpret_for_text(const json& file, const json& config) {
  TextTokenizer tokenizer{make_segmenter(file, config), {}};
  for (const json& added : file.at("added_tokens")) {
    require_special(added);
    tokenizer.special_tokens.insert(added.at("id").get<TokenId>());
  }
  return tokenizer;
}

Tokenizer interpret(const json& file, const json& config) {
  Tokenizer tokenizer{make_segmenter(file, config), {}, read_frame(file.at("post_processor"))};
  bool has_mask = false;
  for (const json& added : file.at("added_tokens")) {
    const std::string token = added.at("content");
    require_special(added);
    const TokenId id = added.at("id");
    tokenizer.special_tokens[id] = token;
    // As in transformers, what the configuration says of a token overrides this file.
    const json said = config.value(json::json_pointer(fmt::format("/added_tokens_decoder/{}", id)), added);
    if (said.value("lstrip", false)) tokenizer.absorbing_before.insert(id);
    if (said.value("rstrip", false)) tokenizer.absorbing_after.insert(id);
    if (!is_mask(token, config)) continue;
    has_mask = true;
    tokenizer.mask = id;
  }
  if (!has_mask) throw Error("it has no mask token");
  return tokenizer;
}

template <typename Interpret>
auto load(const std::filesystem::path& folder, const Interpret& interpret_file) {
  const bool has_json = std::filesystem::exists(folder / tokenizer_file);
  const auto path = folder / (has_json ? tokenizer_file : vocabulary_file);
  const auto config_path = folder / tokenizer_config_file;
  const json config = std::filesystem::exists(config_path) ? read_json(config_path) : json::object();
  return blaming(path, [&] {
    const json file = has_json ? read_json(path) : tokenizer_from_vocabulary(folder, config);
    try {
      return interpret_file(file, config);
    } catch (const Error& error) {
      throw Error(Location{path.string()}, "{}", error.what());
    }
  });
}

}  // namespace

Tokenizer load_tokenizer(const std::filesystem::path& folder) {
  return load(folder, interpret);
}

TextTokenizer load_text_tokenizer(const std::filesystem::path& folder) {
  if (!std::filesystem::exists(folder / tokenizer_file)) return load_pegasus_pieces(folder / pieces_file);
  return load(folder, interpret_for_text);
}

}  // namespace lexgrid
