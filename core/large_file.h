#pragma once

#include <filesystem>
#include <functional>
#include <string_view>

#include "core/error.h"

// Files that are too large to hold whole.
namespace lexgrid {

/// A gzip file that is cut off or corrupt.
class DamagedArchive : public Error {
 public:
  using Error::Error;
};

/// Visits each line of a UTF-8 file, without its line end or byte-order mark, and its place. The bytes are not checked.
/// A file named `.gz` is unpacked on the way. Refuses a line of more than 256 MiB.
void for_each_line(const std::filesystem::path& path,
                   const std::function<void(std::string_view line, const Location& location)>& visit);

/// Unpacks a gzip file. The destination appears whole or not at all.
void unpack_gzip(const std::filesystem::path& source, const std::filesystem::path& destination);

}  // namespace lexgrid
