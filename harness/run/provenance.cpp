#include "harness/run/provenance.h"

#include <array>

#include <unistd.h>

#include "core/process.h"
#include "core/text.h"

namespace lexgrid {

Invocation current_invocation(const std::string& command, const std::filesystem::path& experiment_file) {
  std::array<char, 256> host{};
  ::gethostname(host.data(), host.size() - 1);
  const std::string folder = std::filesystem::absolute(experiment_file).parent_path();
  const auto git_state = output_of(
      "git", {"--no-optional-locks", "-C", folder, "describe", "--always", "--dirty", "--abbrev=40", "--exclude=*"});
  return {command, host.data(), program_version(), std::string(trim(git_state.value_or("")))};
}

}  // namespace lexgrid
