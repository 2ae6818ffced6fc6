#include "harness/plan/provenance.h"

#include <chrono>
#include <random>

#include <fmt/chrono.h>

#include "core/io/environment.h"
#include "core/io/process.h"
#include "core/text.h"

namespace lexgrid {

Invocation current_invocation(const std::string& command, const std::filesystem::path& experiment_file) {
  const std::string folder = std::filesystem::absolute(experiment_file).parent_path();
  const auto git_state = output_of(
      "git", {"--no-optional-locks", "-C", folder, "describe", "--always", "--dirty", "--abbrev=40", "--exclude=*"});
  return {command,
          host_name(),
          program_version(),
          std::string(trim(git_state.value_or(""))),
          fmt::format("{:%FT%TZ}", std::chrono::floor<std::chrono::seconds>(std::chrono::system_clock::now())),
          fmt::format("{:08x}{:08x}", std::random_device{}(), std::random_device{}()),
          std::filesystem::is_regular_file(experiment_file)
              ? std::filesystem::absolute(experiment_file).lexically_normal().string()
              : ""};
}

}  // namespace lexgrid
