#pragma once

#include <filesystem>
#include <memory>
#include <vector>

#include <nlohmann/json.hpp>

#include "models/tokenizers/subword_model.h"
#include "models/tokenizers/tokenizer_config.h"

namespace lexgrid {

/// A tokenizer as any form of its files describes it.
struct TokenizerParts {
  std::vector<AddedToken> added;
  Normalizer normalizer;
  PreTokenizer pre_tokenizer;
  std::unique_ptr<SubwordModel> model;
  /// As in `tokenizer.json`. It may be null.
  nlohmann::json post_processor;
};

/// From the contents of a `tokenizer.json`. Throws for a step that would not be followed exactly.
TokenizerParts parts_from_json(const nlohmann::json& file, const TokenizerConfig& config);

/// From a SentencePiece model, with the ids of the folder's family.
TokenizerParts parts_from_sentence_piece(const std::filesystem::path& path, const TokenizerConfig& config);

}  // namespace lexgrid
