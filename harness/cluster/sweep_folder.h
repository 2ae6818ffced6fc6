#pragma once

#include <filesystem>
#include <map>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "harness/cluster/submission.h"
#include "harness/run/storer.h"
#include "results/store/merge.h"

namespace lexgrid {

/// In the folder of a round: the key of each cell, one a line.
inline constexpr const char* round_keys_file = "cells";

/// In the folder of a round: its Request.
inline constexpr const char* round_request_file = "request.json";

/// What the workers of one experiment share. Every file in it is written once, by one process, under a name of its own.
class SweepFolder {
 public:
  explicit SweepFolder(const std::filesystem::path& path) : path_(std::filesystem::absolute(path).lexically_normal()) {}

  /// `sweeps/NAME`.
  static SweepFolder of_experiment(const std::string& name);

  const std::filesystem::path& path() const { return path_; }

  /// The newest first.
  std::vector<Submitted> submissions() const;
  std::filesystem::path next_submission() const;
  /// The number of the newest folder under `shards`, and 1 before there is any.
  std::size_t last_round() const;
  /// Of all the cells of its last round of shards, else of its last submission.
  std::set<std::string> asked_keys() const;

  /// A unit is a small database of cells that one worker finished at about the same time.
  std::vector<std::filesystem::path> units(const std::string& prefix = "") const;
  void save_unit(const Database& unit, const std::string& prefix) const;
  Sink unit_sink(const std::string& prefix, const Invocation& worker, const Invocation& asker,
                 const std::vector<Metric>& metrics) const;

  /// Adds the units that the database lacks. The caller holds its lease. A damaged unit is set aside with a warning.
  Merged merge_into(Database& database, Reporter& reporter) const;

 private:
  std::filesystem::path path_;
};

/// What a task leaves when it comes to its own end: the cause of each failure, by key.
using TaskFailures = std::map<std::string, std::string>;
/// The key of a failure that concerns the whole task.
inline constexpr const char* whole_task = "";

void record_end(const Submitted& submitted, const Task& task, const TaskFailures& failures);
/// Empty for a task that has not run, runs now, or was killed.
std::optional<TaskFailures> recorded_end(const Submitted& submitted, const Task& task);

/// Why a task that has left the queue did not do the work with this key.
std::string cause_of_failure(const Submitted& submitted, const Task& task, const std::string& key);

}  // namespace lexgrid
