#pragma once

#include <functional>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "core/instance.h"
#include "models/networks/backend.h"

namespace lexgrid {

/// A token that is found in the text before the model sees it. The fields are those of `tokenizer.json`.
struct AddedToken {
  TokenId id = 0;
  std::string content;
  bool special = false;
  /// It is looked for in the normalized text, in its own normalized spelling.
  bool normalized = false;
  /// It is not found inside a longer word.
  bool single_word = false;
  /// It takes in the spaces before it, and those after it.
  bool lstrip = false;
  bool rstrip = false;
};

/// Finds added tokens in a text: the leftmost first, and of those the longest.
class AddedTokenFinder {
 public:
  /// An added token, or else the text between two.
  struct Part {
    Span span;
    std::optional<TokenId> token;
  };

  /// Of two tokens with one spelling, the first is found.
  void add(std::string_view spelling, const AddedToken& token);

  /// No part is empty text. A special token counts only where `is_markup` accepts the range of its spelling.
  std::vector<Part> split(std::string_view text, const std::function<bool(Span)>& is_markup) const;

 private:
  /// A node of the trie of the spellings' bytes.
  struct Node {
    std::map<char, std::size_t> children;
    std::optional<std::size_t> token;
  };

  /// The longest token that the text begins with, or null, and the length of its spelling.
  std::pair<const AddedToken*, std::size_t> longest_at(std::string_view text) const;

  std::vector<Node> nodes_{1};
  std::vector<AddedToken> tokens_;
};

}  // namespace lexgrid
