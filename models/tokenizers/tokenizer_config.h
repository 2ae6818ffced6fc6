#pragma once

#include <filesystem>
#include <set>
#include <string>
#include <vector>

#include <nlohmann/json.hpp>

#include "models/tokenizers/added_tokens.h"
#include "models/tokenizers/vocabulary.h"

namespace lexgrid {

/// What a model folder says of its tokenizer beside the vocabulary.
class TokenizerConfig {
 public:
  /// Reads `tokenizer_config.json` if the folder has one, and `added_tokens.json` if it is among the `files`.
  TokenizerConfig(std::filesystem::path folder, const std::vector<std::string>& files);

  const std::filesystem::path& folder() const { return folder_; }
  /// The contents of `tokenizer_config.json`.
  const nlohmann::json& settings() const { return settings_; }

  /// The token that a setting such as `mask_token` names, or else `usual`.
  std::string named_token(const char* key, const std::string& usual) const;

  /// The name of transformers' class without "Tokenizer", such as "XLMRoberta". Where the folder names no class, it is
  /// the usual one for the architecture. It is empty where nothing tells.
  std::string family() const;

  /// `own`, the added tokens of the tokenizer's main file, with those that only `tokenizer_config.json` lists. As in
  /// transformers, what that says of a token overrides `own`.
  std::vector<AddedToken> with_configured_tokens(std::vector<AddedToken> own) const;

  /// Likewise, with the tokens that `added_tokens.json` adds to this vocabulary as well.
  std::vector<AddedToken> listed_tokens(const Vocabulary& vocabulary, std::vector<AddedToken> own = {}) const;

  /// The tokens that the settings name as special, whether or not they have an id.
  std::set<std::string> special_names() const;

 private:
  std::filesystem::path folder_;
  nlohmann::json settings_ = nlohmann::json::object();
  nlohmann::json added_ids_ = nlohmann::json::object();
};

/// From an entry of `added_tokens` or of `added_tokens_decoder`.
AddedToken read_added_token(TokenId id, const nlohmann::json& entry);

/// The spellings of those that are special.
std::set<std::string> special_spellings(const std::vector<AddedToken>& tokens);

}  // namespace lexgrid
