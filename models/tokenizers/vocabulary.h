#pragma once

#include <string>
#include <unordered_map>

#include "models/json_file.h"
#include "models/networks/backend.h"

namespace lexgrid {

/// A tokenizer's tokens and their ids, both ways.
class Vocabulary {
 public:
  static constexpr TokenId absent = -1;

  Vocabulary() = default;

  /// From a JSON object of tokens and ids.
  explicit Vocabulary(const nlohmann::json& ids) : ids_(ids.get<decltype(ids_)>()) {
    for (const auto& [token, id] : ids_) tokens_.emplace(id, token);
  }

  /// A token that is added twice is found under its later id.
  void add(const std::string& token, TokenId id) {
    ids_[token] = id;
    tokens_[id] = token;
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

  /// The number of ids.
  TokenId size() const { return static_cast<TokenId>(tokens_.size()); }

 private:
  std::unordered_map<std::string, TokenId> ids_;
  std::unordered_map<TokenId, std::string> tokens_;
};

}  // namespace lexgrid
