#include "core/io/environment.h"

#include <array>
#include <cstdlib>

#include <unistd.h>

/// The CMake package defines this in a user's own program, which lies outside the installation that it is built
/// against.
[[gnu::weak]] const char* lexgrid_installation();

namespace lexgrid {

std::optional<std::string> environment_variable(const char* name) {
  const char* value = std::getenv(name);
  if (value == nullptr || *value == '\0') return std::nullopt;
  return value;
}

std::filesystem::path expand_home(const std::string& path) {
  if (path != "~" && !path.starts_with("~/")) return path;
  return environment_variable("HOME").value_or(".") + path.substr(1);
}

std::filesystem::path folder_from_environment(const char* variable, const std::filesystem::path& fallback) {
  const auto value = environment_variable(variable);
  return value ? expand_home(*value) : fallback;
}

std::filesystem::path user_cache_folder() {
  return folder_from_environment("XDG_CACHE_HOME", expand_home("~/.cache"));
}

std::filesystem::path cache_folder() {
  return folder_from_environment("LEXGRID_CACHE", user_cache_folder() / "lexgrid");
}

std::filesystem::path beside_program(const std::filesystem::path& relative) {
  if (lexgrid_installation != nullptr) return lexgrid_installation() / relative;
  return std::filesystem::read_symlink("/proc/self/exe").parent_path().parent_path() / relative;
}

std::string host_name() {
  std::array<char, 256> host{};
  ::gethostname(host.data(), host.size() - 1);
  return host.data();
}

}  // namespace lexgrid
