#pragma once

#include <filesystem>
#include <string>

#include "results/store/records.h"

namespace lexgrid {

/// The release, and the commit that this program was built from.
std::string program_version();

/// Describes this process, and the git repository that holds the experiment file.
Invocation current_invocation(const std::string& command, const std::filesystem::path& experiment_file);

}  // namespace lexgrid
