#include "models/model_folder.h"

#include <algorithm>
#include <functional>

#include <fmt/ranges.h>

#include "core/error.h"
#include "core/vocabulary.h"
#include "models/checkpoints/config_json.h"
#include "models/checkpoints/encoder_config.h"
#include "models/checkpoints/safetensors.h"
#include "models/checkpoints/shards.h"
#include "models/checkpoints/text_config.h"
#include "models/checkpoints/torch_checkpoint.h"
#include "models/networks/architectures/architectures.h"
#include "models/tokenizers/tokenizer.h"
#include "models/tokenizers/tokenizer_files.h"

namespace lexgrid {
namespace {

namespace fs = std::filesystem;

using HasFile = std::function<bool(const std::string&)>;

/// The file that holds the weights or lists their shards. It is empty where the folder has none.
std::string choose_weights_file(const HasFile& has) {
  for (const char* file : {safetensors_file, torch_file, safetensors_index_file, torch_index_file}) {
    if (has(file)) return file;
  }
  return "";
}

HasFile is_in(const fs::path& folder) {
  return [folder](const std::string& file) { return fs::exists(folder / file); };
}

/// The shards that the weights' file lists, if it is an index. A damaged index lists none, so that it can be found
/// among the model's files and downloaded again. Opening the checkpoint reports the damage.
std::vector<std::string> listed_shards(const fs::path& folder, const std::string& weights) {
  if (weights != safetensors_index_file && weights != torch_index_file) return {};
  try {
    return shard_names(folder / weights);
  } catch (const Error&) {
    return {};
  }
}

/// Asks `has` for each file that a model is read from, and for an older form only where the newer is absent.
std::vector<std::string> choose_files(const fs::path& folder, const HasFile& has) {
  std::vector<std::string> files;
  const auto take = [&](const std::string& file) {
    if (has(file)) files.push_back(file);
  };
  take(config_file);
  take(tokenizer_config_file);
  if (model_kind(folder) == ModelKind::seq2seq) take(generation_file);
  std::ranges::copy(choose_tokenizer_files(folder, has), std::back_inserter(files));
  const std::string weights = choose_weights_file(has);
  if (!weights.empty()) files.push_back(weights);
  for (const std::string& shard : listed_shards(folder, weights)) take(shard);
  return files;
}

std::vector<std::string> missing_files(const fs::path& folder) {
  const HasFile has = is_in(folder);
  std::vector<std::string> missing;
  if (!has(config_file)) missing.emplace_back(config_file);
  if (choose_tokenizer_files(folder, has).empty()) missing.emplace_back(any_tokenizer_file);
  const std::string weights = choose_weights_file(has);
  if (weights.empty()) missing.push_back(fmt::format("{} (or {}, or shards of either)", safetensors_file, torch_file));
  for (const std::string& shard : listed_shards(folder, weights)) {
    if (!has(shard)) missing.push_back(shard);
  }
  return missing;
}

/// Whether the hub may have a `tokenizer.json` that says more than the snapshot's older files. BERT's `vocab.txt` and
/// Pegasus's pieces say all.
bool may_lack_tokenizer_file(const fs::path& snapshot) {
  return !Hub::is_settled(snapshot, tokenizer_file) && !fs::exists(snapshot / vocabulary_file) && !is_pegasus(snapshot);
}

std::unique_ptr<Checkpoint> open_safetensors(const fs::path& path) {
  return std::make_unique<Safetensors>(path);
}

void check_config(const fs::path& folder) {
  // A configuration that does not say what the model is can only be read beside the weights.
  if (!names_architecture(read_config_file(folder / config_file)) && !missing_files(folder).empty()) return;
  if (model_kind(folder) == ModelKind::masked) {
    read_encoder_config(folder / config_file);
  } else {
    read_text_config(folder / config_file);
  }
}

void check_tokenizer_size(const fs::path& folder, const TextTokenizer& tokenizer, std::int64_t size) {
  // Some models have spare embeddings, but never a tenth of them.
  for (auto id = static_cast<TokenId>(size - 1); id >= size - 1 - size / 10; --id) {
    if (tokenizer.special_tokens.contains(id) || !tokenizer.segmenter->piece(id).bytes.empty()) return;
  }
  throw Error("the tokenizer in {} has far fewer than the model's {} tokens, so it belongs to another model",
              folder.string(), size);
}

}  // namespace

ModelKind model_kind(const fs::path& folder) {
  if (!fs::exists(folder / config_file)) return ModelKind::masked;
  return read_config_json(folder / config_file, [](const ConfigFile& file) { return model_kind(file); });
}

std::vector<std::string> model_files(const fs::path& folder) {
  return choose_files(folder, is_in(folder));
}

std::unique_ptr<Checkpoint> open_checkpoint(const fs::path& folder) {
  const std::string weights = choose_weights_file(is_in(folder));
  if (weights == safetensors_file) return open_safetensors(folder / weights);
  if (weights == safetensors_index_file) return open_shards(folder / weights, open_safetensors);
  if (weights == torch_index_file) return open_shards(folder / weights, open_torch_checkpoint);
  return open_torch_checkpoint(folder / torch_file);
}

void check_model_folder(const fs::path& folder) {
  if (!fs::is_directory(folder)) throw Error("the model folder {} is missing", folder.string());
  if (fs::exists(folder / config_file)) check_config(folder);
  if (const auto missing = missing_files(folder); !missing.empty()) {
    throw Error("the model folder {} lacks {}; transformers' save_pretrained writes them for a model and its tokenizer",
                folder.string(), fmt::join(missing, " and "));
  }
  open_checkpoint(folder);
  const ModelKind kind = model_kind(folder);
  if (kind == ModelKind::seq2seq) read_beam_settings(folder);
  if (kind == ModelKind::masked) {
    check_tokenizer_size(folder, load_tokenizer(folder), read_encoder_config(folder / config_file).vocabulary);
  } else {
    check_tokenizer_size(folder, load_text_tokenizer(folder), read_text_config(folder / config_file).vocabulary);
  }
}

void check_model_language(const fs::path& folder, const std::string& language) {
  const Tokenizer tokenizer = load_tokenizer(folder);
  const auto is_one_piece = [&](const std::string& word) {
    const auto pieces = tokenizer.segmenter->encode(' ' + word);
    return pieces.size() == 1 && !tokenizer.special_tokens.contains(pieces.front());
  };
  check_vocabulary(is_one_piece, folder, language);
}

void check_output_head(const fs::path& folder, const std::string& /*language*/) {
  const HeadConfig names = read_encoder_config(folder / config_file).head;
  const std::string head = names.dense.empty() ? names.bias.front() : names.dense + ".weight";
  if (!open_checkpoint(folder)->find(head)) {
    throw Error("the checkpoint in {} has no tensor {}; it must be a masked language model, with its output head",
                folder.string(), head);
  }
}

std::optional<fs::path> cached_model(const Hub& hub, const HubName& name) {
  auto snapshot = hub.cached_snapshot(name);
  if (snapshot && !hub.offline && may_lack_tokenizer_file(*snapshot)) return std::nullopt;
  if (!snapshot || !missing_files(*snapshot).empty()) return std::nullopt;
  // The optional files that change results.
  const bool settled = Hub::is_settled(*snapshot, tokenizer_config_file) &&
                       (model_kind(*snapshot) != ModelKind::seq2seq || Hub::is_settled(*snapshot, generation_file));
  return hub.offline || settled ? snapshot : std::nullopt;
}

fs::path fetch_model(const Hub& hub, const HubName& name, Reporter& reporter) {
  fs::path snapshot = hub.resolve(name, config_file);
  hub.fetch(name, snapshot, config_file, reporter);
  check_config(snapshot);  // An unsupported model's weights are not worth downloading.
  choose_files(snapshot, [&](const std::string& file) {
    hub.fetch(name, snapshot, file, reporter);
    return fs::exists(snapshot / file);
  });
  hub.remember(name, snapshot);
  return snapshot;
}

}  // namespace lexgrid
