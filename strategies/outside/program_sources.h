#pragma once

#include <filesystem>
#include <vector>

namespace lexgrid {

/// The source files that a script may load: those in its folder, and those in any folder below whose name one of them
/// mentions. A folder that none mentions, such as a virtual environment, is not read. The script itself is left out.
std::vector<std::filesystem::path> sources_beside(const std::filesystem::path& script);

}  // namespace lexgrid
