#include "models/tokenizers/vocabulary_file.h"

#include "core/text.h"
#include "models/json_file.h"
#include "models/model_folder.h"

namespace lexgrid {
namespace {

using nlohmann::json;

/// A token's id is its line, from 0.
json read_vocabulary(const std::filesystem::path& path) {
  std::string text = read_text(path);
  if (text.ends_with('\n')) text.pop_back();
  json vocabulary = json::object();
  std::size_t id = 0;
  for (const std::string_view token : split(text, '\n')) vocabulary[token] = id++;
  return vocabulary;
}

json added_token(const json& id, const json& content, bool special) {
  return {{"id", id}, {"content", content}, {"special", special}, {"lstrip", false}, {"rstrip", false}};
}

}  // namespace

json tokenizer_from_vocabulary(const std::filesystem::path& folder, const json& config) {
  const json vocabulary = read_vocabulary(folder / vocabulary_file);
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
