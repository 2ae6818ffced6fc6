#pragma once

#include <array>
#include <filesystem>
#include <string>
#include <vector>

#include "harness/config/experiment.h"
#include "results/store/records.h"
#include "results/store/request.h"

namespace lexgrid {

/// The jobs of a submission, in the order in which they wait for one another. The first two run side by side.
enum class JobKind { training, passes, networks, cells, merge };

inline constexpr std::array job_kinds{JobKind::training, JobKind::passes, JobKind::networks, JobKind::cells,
                                      JobKind::merge};

std::string name_of(JobKind kind);
inline bool runs_networks(JobKind kind) {
  return kind < JobKind::cells;
}
inline bool runs_cells(JobKind kind) {
  return kind == JobKind::networks || kind == JobKind::cells;
}

/// One element of a job array.
struct Task {
  JobKind kind = JobKind::cells;
  /// Among those of its kind, from 0.
  std::size_t number = 0;
  /// Places in the plan, of passes for that kind and else of cells, and the keys that they had.
  std::vector<std::size_t> places;
  std::vector<std::string> keys;

  std::string name() const { return fmt::format("{}-{}", name_of(kind), number); }
};

/// All that workers need to make the plan again, whatever becomes of the experiment file.
struct Submitted {
  std::filesystem::path folder;
  /// Tells its jobs from all others in the queue.
  std::string token;
  ExperimentSource source;
  std::filesystem::path working_folder;
  std::filesystem::path database;
  std::size_t limit = 0;
  Invocation asker;
  /// The value of `sbatch --clusters`, if any.
  std::string clusters;
  std::size_t array_size = 1;
  /// Of the whole grid, including the cells that were done or queued before.
  std::vector<std::string> keys;
  std::vector<Task> tasks;

  void save() const;
  static Submitted load(const std::filesystem::path& folder);

  /// The number of the first task of its array.
  std::size_t first_of(const Task& task) const { return task.number - task.number % array_size; }
  std::string job_name(const Task& task) const;
  std::filesystem::path script(JobKind kind) const { return folder / (name_of(kind) + ".sh"); }
  /// The path of its log, less the index within its array and ".log".
  std::string log_stem(const Task& task) const;
  std::filesystem::path log(const Task& task) const;
  /// Begins the name of each file of results that the task writes.
  std::string unit_prefix(const Task& task) const { return fmt::format("{}-{}-", token, task.name()); }
};

std::string to_json_text(const Invocation& invocation);
Invocation read_invocation(const std::filesystem::path& file);

std::string to_json_text(const Request& request);
Request read_request(const std::filesystem::path& file);

}  // namespace lexgrid
