#pragma once

#include <filesystem>
#include <map>
#include <memory>
#include <set>
#include <string>
#include <vector>

#include "models/tokenizers/segmenter.h"

namespace lexgrid {

/// The special tokens around one segment or two.
struct Frame {
  TokenId opening = 0;
  TokenId closing = 0;
  /// Between the segments of a pair.
  std::vector<TokenId> between;
  /// The second segment has token type 1.
  bool typed = false;
};

struct Tokenizer {
  std::unique_ptr<Segmenter> segmenter;
  std::map<TokenId, std::string> special_tokens;
  Frame frame;
  TokenId mask = 0;
  /// The special tokens that take in the spaces before them, and those that take in the spaces after them.
  std::set<TokenId> absorbing_before;
  std::set<TokenId> absorbing_after;
};

/// From a model folder. No id is assumed: all come from its files.
Tokenizer load_tokenizer(const std::filesystem::path& folder);

/// For a model that writes text. It has no mask, and its configuration frames its input.
struct TextTokenizer {
  std::unique_ptr<Segmenter> segmenter;
  std::set<TokenId> special_tokens;
};

TextTokenizer load_text_tokenizer(const std::filesystem::path& folder);

/// From Pegasus's `spiece.model`.
TextTokenizer load_pegasus_pieces(const std::filesystem::path& path);

}  // namespace lexgrid
