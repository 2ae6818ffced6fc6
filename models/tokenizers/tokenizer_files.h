#pragma once

#include <filesystem>
#include <functional>
#include <string>
#include <vector>

namespace lexgrid {

/// How messages name the forms in which a folder may hold its tokenizer.
inline constexpr const char* any_tokenizer_file =
    "tokenizer.json (or vocab.txt, vocab.json with merges.txt, or a SentencePiece model)";

/// The files that the folder's tokenizer is read from beside `tokenizer_config.json`, with the main one first. It is
/// empty where the folder has no whole form. `has` is asked for an older form only where the newer are absent.
std::vector<std::string> choose_tokenizer_files(const std::filesystem::path& folder,
                                                const std::function<bool(const std::string&)>& has);

/// Whether `config.json` says that the model is a Pegasus, whose tokenizer is `tokenizer.json` or `spiece.model` alone.
bool is_pegasus(const std::filesystem::path& folder);

}  // namespace lexgrid
