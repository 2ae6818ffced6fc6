#pragma once

#include <string>
#include <unordered_map>

#include "models/json_file.h"
#include "models/networks/backend.h"

namespace lexgrid {

/// The `vocab` object of a `tokenizer.json`, both ways.
class Vocabulary {
 public:
  static constexpr TokenId absent = -1;

  explicit Vocabulary(const nlohmann::json& vocab) : ids_(vocab.get<decltype(ids_)>()) {
    for (const auto& [token, id] : ids_) tokens_.emplace(id, token);
  }

  TokenId find(const std::string& token) const {
    const auto found = ids_.find(token);
    return found == ids_.end() ? absent : found->second;
  }

  TokenId at(const std::string& token) const {
    const TokenId id = find(token);
    if (id == absent) throw Error("its vocabulary lacks the token '{}'", token);
    return id;
  }

  /// Empty for an unknown id.
  std::string token(TokenId id) const {
    const auto found = tokens_.find(id);
    return found == tokens_.end() ? "" : found->second;
  }

 private:
  std::unordered_map<std::string, TokenId> ids_;
  std::unordered_map<TokenId, std::string> tokens_;
};

/// Throws unless the tokenizer's `step`, such as its normalizer, is of this type. "none" stands for no such step.
inline void require_step(const nlohmann::json& tokenizer, const char* step, std::string_view type) {
  const std::string found = tokenizer.at(step).is_null() ? "none" : tokenizer.at(step).at("type").get<std::string>();
  if (found != type) throw Error("the {} '{}' is not supported here; '{}' is", step, found, type);
}

}  // namespace lexgrid
