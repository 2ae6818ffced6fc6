#pragma once

#include <filesystem>

#include "core/error.h"
#include "models/networks/backend.h"

namespace lexgrid {

Activation parse_activation(const std::string& name, const Location& file);

/// Reads a `config.json`. Throws for any architecture or option that the networks would not compute exactly.
EncoderConfig read_encoder_config(const std::filesystem::path& path);

}  // namespace lexgrid
