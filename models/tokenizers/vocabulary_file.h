#pragma once

#include <nlohmann/json_fwd.hpp>

#include "models/tokenizers/tokenizer_config.h"

// Each gives the `tokenizer.json` that transformers would make of a folder's older files.
namespace lexgrid {

/// From `vocab.txt`.
nlohmann::json tokenizer_from_vocabulary(const TokenizerConfig& config);

/// From `vocab.json` and `merges.txt`.
nlohmann::json tokenizer_from_merges(const TokenizerConfig& config);

}  // namespace lexgrid
