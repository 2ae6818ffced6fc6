#pragma once

#include <functional>
#include <string>
#include <vector>

#include "tests/support/fixtures.h"
#include "tests/support/program.h"

#define REQUIRE_SLURM() REQUIRE(SlurmCluster::is_installed(), "Slurm: slurmctld, slurmd, slurm-client and munge")

namespace lexgrid::test {

/// Real Slurm on the loopback interface, from a configuration of its own. SLURM_CONF names that while it lives.
class SlurmCluster {
 public:
  static bool is_installed();

  explicit SlurmCluster(std::size_t max_array_size, std::size_t max_array_tasks = 1001);
  SlurmCluster(const SlurmCluster&) = delete;
  SlurmCluster& operator=(const SlurmCluster&) = delete;
  ~SlurmCluster();

  /// The ids of the queued tasks in that state whose job's name holds `kind`.
  static std::vector<std::string> tasks(const std::string& kind = "", const std::string& state = "");
  /// Blocks until the condition holds, testing it whenever Slurm logs or saves its state, or a file in `folder`
  /// changes. Throws if it does not hold within 90 seconds.
  void wait_until(const std::function<bool()>& holds, const fs::path& folder = {}) const;
  void wait_until_empty() const;

 private:
  void stop() const;

  TemporaryFolder folder_;
  ScopedVariable configuration_{"SLURM_CONF", folder_ / "slurm.conf"};
};

}  // namespace lexgrid::test
