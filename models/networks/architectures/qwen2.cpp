#include "models/networks/architectures/architecture.h"
#include "models/networks/architectures/positions.h"

namespace lexgrid {

/// Qwen2 is Llama with biases for the queries, keys and values. Its upper layers may have a sliding window.
TextConfig qwen2_config(const ConfigFile& file) {
  TextConfig config = llama_config(file);
  config.decoder.biases = {.query_key_value = true, .attention_output = false, .feed_forward = false, .norm = false};
  if (!file.flag("use_sliding_window", false) || (file.mentions("sliding_window") && !file.has("sliding_window")))
    return config;
  const auto is_upper = [&](std::int64_t layer) { return layer >= file.integer("max_window_layers", 28); };
  config.decoder.window = {.layers = sliding_layers(file, config.decoder.layers, is_upper),
                           .reach = std::int64_t{file.integer("sliding_window", 4096)} - 1};
  return config;
}

Architecture qwen2_architecture() {
  return {ModelKind::causal, {"qwen2"}, qwen2_config};
}

}  // namespace lexgrid
