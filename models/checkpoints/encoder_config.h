#pragma once

#include <filesystem>

#include "models/networks/architectures/model_config.h"

namespace lexgrid {

/// Reads a `config.json`, and the names of the tensors beside it if it does not say what the model is.
/// Throws for any architecture or option that the networks would not compute exactly.
EncoderConfig read_encoder_config(const std::filesystem::path& path);

}  // namespace lexgrid
