#pragma once

#include <filesystem>

#include "models/generation/beam_search.h"
#include "models/networks/backend.h"

// Both throw for any option that would not be followed exactly.
namespace lexgrid {

/// Reads a `config.json`.
TextConfig read_text_config(const std::filesystem::path& path);

/// From the folder's `generation_config.json`, else its `config.json`. The beams and the length are left to set.
BeamSettings read_beam_settings(const std::filesystem::path& folder);

}  // namespace lexgrid
