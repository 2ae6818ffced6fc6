#pragma once

#include <filesystem>
#include <optional>
#include <string>

namespace lexgrid {

/// Empty where the variable is unset or blank.
std::optional<std::string> environment_variable(const char* name);

/// Replaces a leading "~" with the home folder.
std::filesystem::path expand_home(const std::string& path);

/// The folder that `variable` names, else `fallback`.
std::filesystem::path folder_from_environment(const char* variable, const std::filesystem::path& fallback);

/// XDG_CACHE_HOME, else ~/.cache.
std::filesystem::path user_cache_folder();

/// Where lexgrid keeps finished stages and downloaded data: LEXGRID_CACHE, else in the user's cache.
std::filesystem::path cache_folder();

/// A path under the folder that holds this program's `bin`, whether that is a build or an installation.
std::filesystem::path beside_program(const std::filesystem::path& relative);

std::string host_name();

}  // namespace lexgrid
