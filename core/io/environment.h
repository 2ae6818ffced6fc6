#pragma once

#include <filesystem>
#include <optional>
#include <string>

namespace lexgrid {

/// Returns nothing if the variable is unset or blank.
std::optional<std::string> environment_variable(const char* name);

/// Replaces a leading "~" with the home folder.
std::filesystem::path expand_home(const std::string& path);

/// Returns the folder that `variable` names, or `fallback` if it is not set.
std::filesystem::path folder_from_environment(const char* variable, const std::filesystem::path& fallback);

/// Returns XDG_CACHE_HOME, or ~/.cache if that is not set.
std::filesystem::path user_cache_folder();

/// Returns the folder of finished stages and downloaded data: LEXGRID_CACHE, or by default one in the user's cache.
std::filesystem::path cache_folder();

/// Returns a path under the folder that holds this program's `bin`, whether that is a build or an installation.
/// For a user's own program, it is under the installation that the program was built against.
std::filesystem::path beside_program(const std::filesystem::path& relative);

std::string host_name();

}  // namespace lexgrid
