#pragma once

#include <cstddef>
#include <map>
#include <string>
#include <vector>

#include "core/io/yaml.h"

namespace lexgrid {

/// What one kind of job asks of Slurm.
struct JobSettings {
  /// By `sbatch`'s long names. A flag has no value.
  std::map<std::string, std::string> options;
  /// How many tasks may run at once; 0 for any number.
  std::size_t throttle = 0;
};

/// The `slurm:` block.
struct SlurmSettings {
  /// For the jobs that run networks.
  JobSettings networks;
  /// For ranking, scoring and merging.
  JobSettings cpu;
  /// As `--device` takes it.
  std::string device = "cpu";
  /// Lines of shell.
  std::vector<std::string> setup;
  /// How often a task may start again.
  std::size_t retries = 3;
  std::size_t passes_per_task = 20;
  std::size_t cells_per_task = 100;
};

SlurmSettings parse_slurm(const Node& block);

}  // namespace lexgrid
