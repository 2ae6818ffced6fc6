#include "models/networks/architectures/architecture.h"
#include "models/networks/architectures/positions.h"

namespace lexgrid {
namespace {

/// Mistral is Llama with a sliding window in every layer, unless the window is null.
TextConfig mistral_config(const ConfigFile& file) {
  TextConfig config = llama_config(file);
  if (file.mentions("sliding_window") && !file.has("sliding_window")) return config;
  config.decoder.window = {
      .layers = sliding_layers(file, config.decoder.layers, [](std::int64_t /*layer*/) { return true; }),
      .reach = std::int64_t{file.integer("sliding_window", 4096)} - 1};
  return config;
}

}  // namespace

Architecture mistral_architecture() {
  return {ModelKind::causal, {"mistral"}, mistral_config};
}

}  // namespace lexgrid
