#pragma once

#include <string>
#include <variant>
#include <vector>

#include "models/networks/architectures/config_file.h"
#include "models/networks/architectures/model_config.h"

// What the file of an architecture is written with. An architecture is a function from a `config.json` to plain values,
// so a run is planned without opening libtorch.
namespace lexgrid {

struct Architecture {
  ModelKind kind = ModelKind::masked;
  /// The values of `model_type` that it serves.
  std::vector<std::string> model_types;
  /// The first type for a masked model, and else the second. It throws ConfigError for whatever the layers would not
  /// compute exactly.
  std::variant<EncoderConfig (*)(const ConfigFile&), TextConfig (*)(const ConfigFile&)> config;
};

// These are the forms that other architectures start from.
EncoderConfig bert_config(const ConfigFile& file);
TextConfig llama_config(const ConfigFile& file);
TextConfig qwen2_config(const ConfigFile& file);
TextConfig bart_config(const ConfigFile& file);
/// `side` is "encoder" or "decoder".
TransformerConfig bart_transformer(const ConfigFile& file, const std::string& side);

}  // namespace lexgrid
