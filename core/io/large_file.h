#pragma once

#include <filesystem>
#include <functional>
#include <string_view>

#include "core/error.h"

namespace lexgrid {

/// Visits each line of a UTF-8 file with its location, but without its line end or byte-order mark. The encoding is not
/// checked. It is for files that are too large to hold whole, and unpacks on the way. Refuses a line of more than 256
/// MiB.
void for_each_line(const std::filesystem::path& path,
                   const std::function<void(std::string_view line, const Location& location)>& visit);

}  // namespace lexgrid
