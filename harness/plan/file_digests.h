#pragma once

#include <filesystem>
#include <string>

namespace lexgrid {

/// The SHA-256 of a file. It is remembered in the cache for as long as the file's inode, size and times stay the same,
/// so that weights are not read again for every plan.
std::string remembered_sha256(const std::filesystem::path& path);

}  // namespace lexgrid
