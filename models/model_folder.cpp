#include "models/model_folder.h"

#include <algorithm>
#include <string_view>
#include <vector>

#include <fmt/ranges.h>

#include "core/error.h"
#include "models/checkpoints/encoder_config.h"
#include "models/checkpoints/safetensors.h"
#include "models/networks/encoder_names.h"
#include "models/tokenizers/tokenizer.h"

namespace lexgrid {
namespace {

namespace fs = std::filesystem;

std::vector<std::string_view> missing_files(const fs::path& folder) {
  std::vector<std::string_view> missing;
  for (const std::string_view file : model_files) {
    if (file != tokenizer_config_file && !fs::exists(folder / file)) missing.push_back(file);
  }
  return missing;
}

}  // namespace

void check_model_folder(const fs::path& folder) {
  if (!fs::is_directory(folder)) throw Error("the model folder {} is missing", folder.string());
  if (fs::exists(folder / config_file)) read_encoder_config(folder / config_file);
  if (const auto missing = missing_files(folder); !missing.empty()) {
    throw Error("the model folder {} lacks {}; transformers' save_pretrained writes them for a model and its tokenizer",
                folder.string(), fmt::join(missing, " and "));
  }
  const EncoderNames names = encoder_names(read_encoder_config(folder / config_file).family);
  if (!Safetensors(folder / weights_file).find(names.head + ".weight")) {
    throw Error("{} has no tensor {}.weight; it must be a masked language model, with its output head",
                (folder / weights_file).string(), names.head);
  }
  load_tokenizer(folder);
}

std::optional<fs::path> cached_model(const Hub& hub, const HubName& name) {
  auto snapshot = hub.cached_snapshot(name);
  if (!snapshot || !missing_files(*snapshot).empty()) return std::nullopt;
  if (!hub.offline && !Hub::is_settled(*snapshot, tokenizer_config_file)) return std::nullopt;
  return snapshot;
}

fs::path fetch_model(const Hub& hub, const HubName& name, Reporter& reporter) {
  fs::path snapshot = hub.resolve(name, config_file);
  hub.fetch(name, snapshot, config_file, reporter);
  read_encoder_config(snapshot / config_file);  // An unsupported model's weights are not worth downloading.
  for (const char* file : model_files) hub.fetch(name, snapshot, file, reporter);
  hub.remember(name, snapshot);
  return snapshot;
}

}  // namespace lexgrid
