#include "models/tokenizers/vocabulary_file.h"

#include <algorithm>

#include "core/text.h"
#include "models/json_file.h"
#include "models/model_folder.h"
#include "models/tokenizers/post_processor.h"

namespace lexgrid {
namespace {

using nlohmann::json;

/// A token's id is its line, from 0.
json read_vocabulary(const TokenizerConfig& config) {
  const std::filesystem::path& folder = config.folder();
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
  const std::vector<AddedToken> listed = config.listed_tokens(Vocabulary(vocabulary));
  const std::size_t size =
      id + std::ranges::count_if(listed, [&](const AddedToken& token) { return !vocabulary.contains(token.content); });
  if (size < (ends_whole ? expected - expected / 10 : expected)) {
    throw Error("{} is cut off: it has {} tokens, where config.json has {}", path.string(), size, expected);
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

/// The `added_tokens` of a vocabulary whose file does not list them.
class AddedTokenList {
 public:
  AddedTokenList(const TokenizerConfig& config, const json& ids, const char* file)
      : config_(config), vocabulary_(ids), file_(file) {
    for (const AddedToken& token : config.listed_tokens(vocabulary_)) {
      entries_[token.content] = {{"id", token.id}, {"content", token.content}, {"special", token.special}};
    }
  }

  /// Makes the token that the setting names special, or else the `usual` one. Returns its id.
  TokenId add_special(const char* key, const std::string& usual) {
    const std::string token = config_.named_token(key, usual);
    if (!add_if_known(token)) throw Error("{} lacks the token {}", (config_.folder() / file_).string(), token);
    return entries_.at(token).at("id");
  }

  /// Makes the token special if it has an id, and returns whether it has.
  bool add_if_known(const std::string& token) {
    const TokenId id = entries_.contains(token) ? entries_.at(token).at("id").get<TokenId>() : vocabulary_.find(token);
    if (id == Vocabulary::absent) return false;
    entries_[token] = {{"id", id}, {"content", token}, {"special", true}};
    return true;
  }

  json entries() const {
    json list = json::array();
    for (const json& entry : entries_) list.push_back(entry);
    return list;
  }

 private:
  const TokenizerConfig& config_;
  Vocabulary vocabulary_;
  const char* file_;
  json entries_ = json::object();
};

json read_merges(const std::filesystem::path& folder, std::size_t vocabulary_size) {
  const std::string text = read_text(folder / merges_file);
  json merges = json::array();
  for (std::string_view line : split(text, '\n')) {
    if (line.ends_with('\r')) line.remove_suffix(1);
    if (line.empty() || line.starts_with("#version")) continue;
    if (split(line, ' ').size() != 2) throw Error("the line '{}' is not a pair of tokens", abbreviate(line));
    merges.push_back(line);
  }
  // Each token is a byte or comes from a merge, but for a few special and spare ones.
  if (merges.size() + 256 < vocabulary_size - vocabulary_size / 10) {
    throw Error("{} is cut off: it has {} for the {} of {}", (folder / merges_file).string(),
                counted(merges.size(), "merge"), counted(vocabulary_size, "token"), token_ids_file);
  }
  return merges;
}

json qwen_pre_tokenizer(json byte_level) {
  json words{{"type", "Split"}, {"behavior", "Isolated"}};
  words["pattern"]["Regex"] =
      R"((?i:'s|'t|'re|'ve|'m|'ll|'d)|[^\r\n\p{L}\p{N}]?\p{L}+|\p{N}| ?[^\s\p{L}\p{N}]+[\r\n]*|\s*[\r\n]+|\s+(?!\S)|\s+)";
  byte_level["use_regex"] = false;
  return {{"type", "Sequence"}, {"pretokenizers", json::array({words, byte_level})}};
}

}  // namespace

json tokenizer_from_vocabulary(const TokenizerConfig& config) {
  require_plain_bert(config.settings(), config.folder());
  const json vocabulary = read_vocabulary(config);
  AddedTokenList added(config, vocabulary, vocabulary_file);
  added.add_special("pad_token", "[PAD]");
  added.add_special("mask_token", "[MASK]");
  added.add_special("unk_token", "[UNK]");
  const TokenId opening = added.add_special("cls_token", "[CLS]");
  const TokenId closing = added.add_special("sep_token", "[SEP]");
  return {{"added_tokens", added.entries()},
          {"normalizer",
           {{"type", "BertNormalizer"}, {"clean_text", true}, {"handle_chinese_chars", true}, {"lowercase", true}}},
          {"pre_tokenizer", {{"type", "BertPreTokenizer"}}},
          {"post_processor", framing_processor("BertProcessing", opening, closing)},
          {"model",
           {{"vocab", vocabulary},
            {"unk_token", config.named_token("unk_token", "[UNK]")},
            {"continuing_subword_prefix", "##"},
            {"max_input_chars_per_word", 100}}}};
}

json tokenizer_from_merges(const TokenizerConfig& config) {
  const std::string family = config.family();
  const bool is_framed = family == "Roberta" || family == "Bart";
  if (!is_framed && family != "GPT2" && family != "Qwen2") {
    throw Error(
        "without tokenizer.json it is supported only for the tokenizer_class of RoBERTa, BART, GPT-2 or Qwen2, but "
        "the folder's is {}",
        family.empty() ? "not given" : family + "Tokenizer");
  }
  const std::filesystem::path ids_path = config.folder() / token_ids_file;
  const json vocabulary = read_json(ids_path);
  AddedTokenList added = blaming(ids_path, [&] { return AddedTokenList(config, vocabulary, token_ids_file); });
  for (const std::string& token : config.special_names()) added.add_if_known(token);

  json file{{"normalizer", nullptr}};
  file["model"] = {{"vocab", vocabulary}, {"merges", read_merges(config.folder(), vocabulary.size())}};
  file["pre_tokenizer"] = {{"type", "ByteLevel"},
                           {"add_prefix_space", value_or(config.settings(), "add_prefix_space", false)}};
  if (family == "Qwen2") {
    file["normalizer"]["type"] = "NFC";
    file["pre_tokenizer"] = qwen_pre_tokenizer(file["pre_tokenizer"]);
  }
  if (is_framed) {
    for (const auto& [key, usual] : {std::pair{"pad_token", "<pad>"}, {"unk_token", "<unk>"}, {"mask_token", "<mask>"}})
      added.add_if_known(config.named_token(key, usual));
    const TokenId opening = added.add_special("cls_token", "<s>");
    file["post_processor"] = framing_processor("RobertaProcessing", opening, added.add_special("sep_token", "</s>"));
  } else {
    const std::string usual = "<|endoftext|>";
    added.add_if_known(config.named_token("unk_token", usual));
    added.add_if_known(config.named_token("eos_token", usual));
    if (value_or(config.settings(), "add_bos_token", false)) {
      file["post_processor"] = template_processor({added.add_special("bos_token", usual)}, {});
    }
  }
  file["added_tokens"] = added.entries();
  return file;
}

}  // namespace lexgrid
