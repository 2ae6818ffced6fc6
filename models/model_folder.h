#pragma once

#include <array>
#include <filesystem>
#include <optional>

#include "core/reporter.h"
#include "models/hub/hub.h"

// A model is a folder of the hub's own files.
namespace lexgrid {

inline constexpr const char* config_file = "config.json";
inline constexpr const char* tokenizer_file = "tokenizer.json";
/// The only one that may be absent.
inline constexpr const char* tokenizer_config_file = "tokenizer_config.json";
inline constexpr const char* weights_file = "model.safetensors";
inline constexpr std::array model_files{config_file, tokenizer_file, tokenizer_config_file, weights_file};

/// Throws for all missing files at once, an unsupported architecture or tokenizer, or a checkpoint that is cut off or
/// has no output head. Reads no weights.
void check_model_folder(const std::filesystem::path& folder);

/// The model's folder, if the hub's cache has all of it. Uses no network.
std::optional<std::filesystem::path> cached_model(const Hub& hub, const HubName& name);

/// The folder of the commit that the name stands for now, with what it lacked downloaded.
std::filesystem::path fetch_model(const Hub& hub, const HubName& name, Reporter& reporter);

}  // namespace lexgrid
