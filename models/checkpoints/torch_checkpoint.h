#pragma once

#include <filesystem>
#include <memory>

#include "models/networks/backend.h"

namespace lexgrid {

/// Opens a `pytorch_model.bin`: a zip archive, or the plain stream from before PyTorch 1.6. Runs no code from it.
/// Reads the list of tensors alone, and throws unless the file holds them all.
std::unique_ptr<Checkpoint> open_torch_checkpoint(const std::filesystem::path& path);

}  // namespace lexgrid
