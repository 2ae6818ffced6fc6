#pragma once

#include <functional>
#include <string>

#include "tests/support/program.h"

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
  static void wait_until(const std::function<bool()>& holds);
  static void wait_until_empty();

 private:
  void stop() const;

  TemporaryFolder folder_;
  ScopedVariable configuration_{"SLURM_CONF", folder_ / "slurm.conf"};
};

}  // namespace lexgrid::test
