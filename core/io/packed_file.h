#pragma once

#include <filesystem>
#include <functional>
#include <string>
#include <string_view>

#include "core/error.h"

namespace lexgrid {

// A file may be packed with gzip, xz, bzip2 or zstd, or be the one file of a zip archive. Its first bytes tell which.

/// A packed file that is cut off or corrupt.
class DamagedArchive : public Error {
 public:
  using Error::Error;
};

/// Visits the file's contents from start to end, unpacked. Returns whether it was packed. Works on pipes too.
bool for_each_block(const std::filesystem::path& path, const std::function<void(std::string_view)>& visit);

/// The unpacked contents, refused if they are longer than `max_bytes`.
std::string read_unpacked(const std::filesystem::path& path, std::size_t max_bytes);

/// The first block of the unpacked contents. A zip archive gives its own first bytes.
std::string unpacked_start(const std::filesystem::path& path);

/// The destination appears whole or not at all. Throws DamagedArchive for a source that is not packed.
void unpack(const std::filesystem::path& source, const std::filesystem::path& destination);

}  // namespace lexgrid
