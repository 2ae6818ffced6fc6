#pragma once

#include <filesystem>
#include <memory>
#include <string>
#include <vector>

#include "models/networks/backend.h"

// A checkpoint in several files, with an index such as `model.safetensors.index.json` that says which has each tensor.
namespace lexgrid {

/// The files that the index lists, sorted. Throws for a name that is not that of a plain file beside the index.
std::vector<std::string> shard_names(const std::filesystem::path& index);

using OpenShard = std::unique_ptr<Checkpoint> (*)(const std::filesystem::path&);

/// Opens every shard, so it throws for one that is cut off. Reads no weights.
std::unique_ptr<Checkpoint> open_shards(const std::filesystem::path& index, OpenShard open_shard);

}  // namespace lexgrid
