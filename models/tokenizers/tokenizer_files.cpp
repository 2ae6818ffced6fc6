#include "models/tokenizers/tokenizer_files.h"

#include "models/json_file.h"
#include "models/model_folder.h"

namespace lexgrid {
namespace {

std::vector<std::string> choose_older_form(const std::function<bool(const std::string&)>& has) {
  if (has(vocabulary_file)) return {vocabulary_file};
  if (has(pieces_file)) return {pieces_file};
  if (has(fairseq_pieces_file)) {
    // M2M100 takes its pieces from the one and their ids from the other.
    if (has(token_ids_file)) return {fairseq_pieces_file, token_ids_file};
    return {fairseq_pieces_file};
  }
  if (has(llama_pieces_file)) return {llama_pieces_file};
  if (has(merges_file) && has(token_ids_file)) return {merges_file, token_ids_file};
  return {};
}

}  // namespace

bool is_pegasus(const std::filesystem::path& folder) {
  if (!exists(folder / config_file)) return false;
  const nlohmann::json config = read_json(folder / config_file);
  return config.contains("model_type") && config.at("model_type") == "pegasus";
}

std::vector<std::string> choose_tokenizer_files(const std::filesystem::path& folder,
                                                const std::function<bool(const std::string&)>& has) {
  if (has(tokenizer_file)) return {tokenizer_file};
  if (is_pegasus(folder) && has(pieces_file)) return {pieces_file};
  std::vector<std::string> files = choose_older_form(has);
  if (!files.empty() && has(added_tokens_file)) files.emplace_back(added_tokens_file);
  return files;
}

}  // namespace lexgrid
