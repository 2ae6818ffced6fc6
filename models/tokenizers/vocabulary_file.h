#pragma once

#include <filesystem>

#include <nlohmann/json_fwd.hpp>

namespace lexgrid {

/// The `tokenizer.json` that transformers would make of a folder's `vocab.txt` and this `tokenizer_config.json`.
nlohmann::json tokenizer_from_vocabulary(const std::filesystem::path& folder, const nlohmann::json& config);

}  // namespace lexgrid
