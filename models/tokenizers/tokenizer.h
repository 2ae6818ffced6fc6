#pragma once

#include <filesystem>
#include <map>
#include <memory>
#include <set>
#include <span>
#include <string>
#include <vector>

#include "models/tokenizers/segmenter.h"

namespace lexgrid {

/// Any model's tokenizer. Models that write text use it as it is.
struct TextTokenizer {
  std::unique_ptr<Segmenter> segmenter;
  std::map<TokenId, std::string> special_tokens;
  /// The special tokens that take in the spaces before them, and those that take in the spaces after them.
  std::set<TokenId> absorbing_before;
  std::set<TokenId> absorbing_after;
  /// What transformers' tokenizer puts before a text. For a causal model that is its BOS token, or nothing.
  std::vector<TokenId> opening;
};

/// The special tokens around one segment or two.
struct Frame {
  TokenId opening = 0;
  TokenId closing = 0;
  /// Between the segments of a pair.
  std::vector<TokenId> between;
  /// The second segment has token type 1.
  bool typed = false;
};

/// A masked model's tokenizer.
struct Tokenizer : TextTokenizer {
  Frame frame;
  TokenId mask = 0;
};

/// Each reads a model folder, and throws for a tokenizer that it would not follow exactly.
TextTokenizer load_text_tokenizer(const std::filesystem::path& folder);
Tokenizer load_tokenizer(const std::filesystem::path& folder);

/// The ids of a text for a causal model, with `opening` first. Only within the byte ranges of `markup` does a special
/// token's spelling stand for that token.
std::vector<TokenId> encode_marked(const TextTokenizer& tokenizer, std::string_view text, std::span<const Span> markup);

/// Whether the tokenizer has language tokens, as M2M100's (`__en__`) and NLLB's (`eng_Latn`) have.
bool has_language_tokens(const TextTokenizer& tokenizer);

/// The token for a language code such as "pt", in the language's usual script. Throws where the model lacks it.
TokenId language_token(const TextTokenizer& tokenizer, const std::string& language);

}  // namespace lexgrid
