#pragma once

#include <cstddef>
#include <map>
#include <string>
#include <vector>

// Slurm's own programs, run with no shell. Each throws with the message of one that refuses.
namespace lexgrid {

bool has_slurm();

/// The most tasks of an array whose indices start at 0.
std::size_t max_array_size(const std::string& clusters);

/// Returns the id of the job.
std::string sbatch(const std::vector<std::string>& arguments);

void scancel(const std::vector<std::string>& jobs, const std::string& clusters);

struct QueuedTask {
  /// Of the array.
  std::string job;
  bool is_pending = false;
  /// Slurm's word for why it waits.
  std::string reason;
};

/// The user's tasks that have not ended, by the name of the job and the index in its array.
using Queue = std::map<std::pair<std::string, std::size_t>, QueuedTask>;
Queue squeue(const std::string& clusters);

}  // namespace lexgrid
