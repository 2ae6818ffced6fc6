#include "models/tokenizers/tokenizer_config.h"

#include <algorithm>
#include <array>

#include "core/text.h"
#include "models/model_folder.h"

namespace lexgrid {
namespace {

using nlohmann::json;

/// A setting names a token by its text, or by an object that holds it.
std::string content_of(const json& named) {
  return named.is_object() ? named.at("content") : named;
}

/// The usual family for a `model_type` or for a name in `architectures`.
std::string family_of_architecture(const std::string& architecture) {
  constexpr std::array<std::pair<const char*, const char*>, 13> families{{{"bert", "Bert"},
                                                                          {"distilbert", "Bert"},
                                                                          {"roberta", "Roberta"},
                                                                          {"bart", "Bart"},
                                                                          {"xlmroberta", "XLMRoberta"},
                                                                          {"camembert", "Camembert"},
                                                                          {"xlnet", "XLNet"},
                                                                          {"pegasus", "Pegasus"},
                                                                          {"m2m100", "M2M100"},
                                                                          {"llama", "Llama"},
                                                                          {"mistral", "Llama"},
                                                                          {"qwen2", "Qwen2"},
                                                                          {"qwen3", "Qwen2"}}};
  std::string name = lowercase(architecture);
  std::erase_if(name, [](char letter) { return letter == '-' || letter == '_'; });
  for (const auto& [start, family] : families) {
    if (name.starts_with(start)) return family;
  }
  return "";
}

}  // namespace

TokenizerConfig::TokenizerConfig(std::filesystem::path folder, const std::vector<std::string>& files)
    : folder_(std::move(folder)) {
  if (exists(folder_ / tokenizer_config_file)) settings_ = read_json(folder_ / tokenizer_config_file);
  if (std::ranges::count(files, added_tokens_file) > 0) added_ids_ = read_json(folder_ / added_tokens_file);
}

std::string TokenizerConfig::named_token(const char* key, const std::string& usual) const {
  return content_of(value_or<json>(settings_, key, usual));
}

std::string TokenizerConfig::family() const {
  const json model = exists(folder_ / config_file) ? read_json(folder_ / config_file) : json::object();
  const auto name = value_or(settings_, "tokenizer_class", value_or<std::string>(model, "tokenizer_class", ""));
  if (!name.empty()) return name.substr(0, name.find("Tokenizer"));
  const auto architectures = value_or<std::vector<std::string>>(model, "architectures", {});
  return family_of_architecture(value_or(model, "model_type", architectures.empty() ? "" : architectures.front()));
}

std::set<std::string> TokenizerConfig::special_names() const {
  std::set<std::string> names;
  for (const char* key : {"bos_token", "eos_token", "unk_token", "sep_token", "pad_token", "cls_token", "mask_token"})
    names.insert(named_token(key, ""));
  for (const char* key : {"additional_special_tokens", "extra_special_tokens"}) {
    for (const json& named : settings_.value(key, json())) names.insert(content_of(named));
  }
  names.erase("");
  return names;
}

std::vector<AddedToken> TokenizerConfig::listed_tokens(const Vocabulary& vocabulary,
                                                       std::vector<AddedToken> own) const {
  const std::set<std::string> special = special_names();
  blaming(folder_ / added_tokens_file, [&] {
    for (const auto& [content, id] : added_ids_.get_ref<const json::object_t&>()) {
      if (vocabulary.find(content) != Vocabulary::absent) continue;
      own.push_back(read_added_token(id, {{"content", content}, {"special", special.contains(content)}}));
    }
  });
  return with_configured_tokens(std::move(own));
}

std::vector<AddedToken> TokenizerConfig::with_configured_tokens(std::vector<AddedToken> own) const {
  blaming(folder_ / tokenizer_config_file, [&] {
    const json entries = settings_.value("added_tokens_decoder", json());
    for (const auto& [number, entry] : entries.items()) {
      AddedToken token = read_added_token(json::parse(number), entry);
      const auto known = std::ranges::find(own, token.content, &AddedToken::content);
      if (known != own.end()) {
        token.id = known->id;
        token.special |= known->special;
        *known = token;
      } else if (std::ranges::count(own, token.id, &AddedToken::id) == 0) {
        own.push_back(token);
      }
    }
    const std::set<std::string> named = special_names();
    for (AddedToken& token : own) token.special |= named.contains(token.content);
  });
  return own;
}

AddedToken read_added_token(TokenId id, const json& entry) {
  const bool special = entry.value("special", false);
  AddedToken token{.id = id,
                   .content = entry.at("content"),
                   .special = special,
                   .normalized = entry.value("normalized", !special),
                   .single_word = entry.value("single_word", false),
                   .lstrip = entry.value("lstrip", false),
                   .rstrip = entry.value("rstrip", false)};
  if (id < 0 || token.content.empty()) throw Error("the added token {} has no text or a negative id", id);
  return token;
}

std::set<std::string> special_spellings(const std::vector<AddedToken>& tokens) {
  std::set<std::string> spellings;
  for (const AddedToken& token : tokens) {
    if (token.special) spellings.insert(token.content);
  }
  return spellings;
}

}  // namespace lexgrid
