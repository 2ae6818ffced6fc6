#pragma once

#include <filesystem>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "core/reporter.h"
#include "models/hub/hub.h"
#include "models/networks/backend.h"

// A model is a folder of the hub's own files.
namespace lexgrid {

inline constexpr const char* config_file = "config.json";
inline constexpr const char* tokenizer_file = "tokenizer.json";
inline constexpr const char* tokenizer_config_file = "tokenizer_config.json";
inline constexpr const char* vocabulary_file = "vocab.txt";
inline constexpr const char* added_tokens_file = "added_tokens.json";
inline constexpr const char* token_ids_file = "vocab.json";
inline constexpr const char* merges_file = "merges.txt";
// A SentencePiece model has one of three names.
inline constexpr const char* pieces_file = "spiece.model";
inline constexpr const char* fairseq_pieces_file = "sentencepiece.bpe.model";
inline constexpr const char* llama_pieces_file = "tokenizer.model";
inline constexpr const char* generation_file = "generation_config.json";
inline constexpr const char* safetensors_file = "model.safetensors";
inline constexpr const char* torch_file = "pytorch_model.bin";
inline constexpr const char* safetensors_index_file = "model.safetensors.index.json";
inline constexpr const char* torch_index_file = "pytorch_model.bin.index.json";

/// A model whose configuration is missing, or names no architecture that is known, counts as masked.
ModelKind model_kind(const std::filesystem::path& folder);

/// The files of the folder that the model is read from. Of two forms of one thing, only the newer counts.
std::vector<std::string> model_files(const std::filesystem::path& folder);

std::unique_ptr<Checkpoint> open_checkpoint(const std::filesystem::path& folder);

/// Throws for all missing files at once, an unsupported architecture or tokenizer, or a checkpoint that is cut off.
/// Reads no weights.
void check_model_folder(const std::filesystem::path& folder);

/// Throws for a masked model whose vocabulary is plainly of another language.
void check_model_language(const std::filesystem::path& folder, const std::string& language);

/// Throws for a masked model that can only encode.
void check_output_head(const std::filesystem::path& folder, const std::string& language = "");

/// The model's folder, if the hub's cache has all of it. Uses no network.
std::optional<std::filesystem::path> cached_model(const Hub& hub, const HubName& name);

/// The folder of the commit that the name stands for now, with what it lacked downloaded.
std::filesystem::path fetch_model(const Hub& hub, const HubName& name, Reporter& reporter);

}  // namespace lexgrid
