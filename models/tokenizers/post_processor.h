#pragma once

#include <vector>

#include <nlohmann/json_fwd.hpp>

#include "models/tokenizers/tokenizer.h"

// The `post_processor` of a `tokenizer.json`, which puts special tokens around a text.
namespace lexgrid {

/// Throws unless there is one special token at each end.
Frame read_frame(const nlohmann::json& post_processor);

/// The tokens before a single text.
std::vector<TokenId> read_opening(const nlohmann::json& post_processor);

/// A post-processor that puts these tokens before a single text, and those after it.
nlohmann::json template_processor(const std::vector<TokenId>& before, const std::vector<TokenId>& after);

/// A post-processor of `type` BertProcessing or RobertaProcessing.
nlohmann::json framing_processor(const char* type, TokenId opening, TokenId closing);

}  // namespace lexgrid
