#include "models/tokenizers/vocabulary_file.h"

#include "core/text.h"
#include "models/json_file.h"
#include "models/model_folder.h"

namespace lexgrid {
namespace {

using nlohmann::json;

/// A token's id is its line, from 0.
json read_vocabulary(const std::filesystem::path& folder) {
  const std::filesystem::path path = folder / vocabulary_file;
  std::string text = read_text(path);
  const bool ends_whole = text.ends_with('\n');
  if (ends_whole) text.pop_back();
  json vocabulary = json::object();
  std::size_t id = 0;
  for (const std::string_view token : split(text, '\n')) vocabulary[token] = id++;

  // Some models have spare embeddings, so a file that is only a little short, and ends with its line, is taken as
  // whole.
  const std::size_t expected = read_json(folder / config_file).at("vocab_size");
  if (id < (ends_whole ? expected - expected / 10 : expected)) {
    throw Error("{} is cut off: it has {} tokens, where config.json has {}", path.string(), id, expected);
  }
  return vocabulary;
}

/// Other tokenizers, such as those for Japanese, have a `vocab.txt` too.
void require_plain_bert(const json& config, const std::filesystem::path& folder) {
  const auto kind = value_or<std::string>(config, "tokenizer_class", "BertTokenizer");
  const bool is_bert = kind.starts_with("BertTokenizer") || kind.starts_with("DistilBertTokenizer");
  if (is_bert && value_or(config, "do_basic_tokenize", true) && config.value("never_split", json()).empty()) return;
  throw Error("{} asks for a tokenizer other than BERT's plain one, which is not supported",
              (folder / tokenizer_config_file).string());
}

json added_token(const json& id, const json& content, bool special) {
  return {{"id", id}, {"content", content}, {"special", special}, {"lstrip", false}, {"rstrip", false}};
}

}  // namespace

json tokenizer_from_vocabulary(const std::filesystem::path& folder, const json& config) {
  require_plain_bert(config, folder);
  const json vocabulary = read_vocabulary(folder);
  json added = json::array();
  const auto special = [&](const char* key, const char* usual) {
    const json named = config.value(key, json(usual));
    const std::string token = named.is_object() ? named.at("content") : named;
    if (!vocabulary.contains(token)) throw Error("{} lacks the token {}", (folder / vocabulary_file).string(), token);
    added.push_back(added_token(vocabulary.at(token), token, true));
    return json::array({token, vocabulary.at(token)});
  };
  special("pad_token", "[PAD]");
  special("mask_token", "[MASK]");
  const json unknown = special("unk_token", "[UNK]");
  const json processor{
      {"type", "BertProcessing"}, {"cls", special("cls_token", "[CLS]")}, {"sep", special("sep_token", "[SEP]")}};

  if (std::filesystem::exists(folder / added_tokens_file)) {
    const json listed = read_json(folder / added_tokens_file);
    for (const auto& [word, id] : listed.items()) {
      if (!vocabulary.contains(word)) added.push_back(added_token(id, word, false));
    }
  }
  return {{"added_tokens", added},
          {"normalizer",
           {{"type", "BertNormalizer"}, {"clean_text", true}, {"handle_chinese_chars", true}, {"lowercase", true}}},
          {"pre_tokenizer", {{"type", "BertPreTokenizer"}}},
          {"post_processor", processor},
          {"model",
           {{"vocab", vocabulary},
            {"unk_token", unknown.front()},
            {"continuing_subword_prefix", "##"},
            {"max_input_chars_per_word", 100}}}};
}

}  // namespace lexgrid
