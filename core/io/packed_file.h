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

/// Returns the unpacked contents, or throws if they are longer than `max_bytes`.
std::string read_unpacked(const std::filesystem::path& path, std::size_t max_bytes);

/// Returns the first block of the unpacked contents. For a zip archive, it returns the archive's own first bytes.
std::string unpacked_start(const std::filesystem::path& path);

/// Unpacks the source and writes the destination atomically. Throws DamagedArchive for a source that is not packed.
void unpack(const std::filesystem::path& source, const std::filesystem::path& destination);

}  // namespace lexgrid
