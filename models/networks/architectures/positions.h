#pragma once

#include <cstdint>
#include <functional>
#include <string>
#include <vector>

#include "models/networks/architectures/config_file.h"
#include "models/networks/layers/options.h"

// How transformers' configurations describe rotary positions and sliding windows. These throw ConfigError.
namespace lexgrid {

/// The most tokens that a model with rotary positions is given, however many it could take.
inline constexpr std::int32_t most_rotary_positions = 8192;

/// Reads `rope_scaling` if the file has it, and else the object under the key `parameters`. `theta` is the base where
/// that object has none.
RotaryConfig rotary_config(const ConfigFile& file, const std::string& parameters, double theta,
                           const TransformerConfig& sizes);

/// For each layer, whether it has the sliding window: as `layer_types` says, and else as `usually` does.
std::vector<bool> sliding_layers(const ConfigFile& file, std::int64_t layers,
                                 const std::function<bool(std::int64_t layer)>& usually);

}  // namespace lexgrid
