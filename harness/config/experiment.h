#pragma once

#include <filesystem>
#include <map>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "harness/config/cell_spec.h"
#include "harness/config/published.h"
#include "harness/config/slurm_settings.h"
#include "metrics/metric.h"

namespace lexgrid {

/// What takes the place of a model or a resource, by the name of that.
using StandIns = std::map<std::string, Resource>;

struct Experiment {
  std::string name;
  /// The metrics that `run` prints.
  /// Empty where the file leaves them to its datasets.
  std::vector<Metric> metrics;
  std::vector<CellSpec> cells;
  /// Empty unless `--stand-ins` was given.
  StandIns stand_ins;
  std::optional<Published> published;
  /// The labels of the datasets on which its settings were chosen.
  std::set<std::string> chosen_on;
  SlurmSettings slurm;
  /// Whether its cells are the file's own, with no `--set`.
  bool is_whole = true;
};

/// All that an experiment is made from, once its files have been read.
struct ExperimentSource {
  std::filesystem::path path;
  Node document;
  bool has_settings = false;
  bool with_stand_ins = false;
};

Experiment make_experiment(const ExperimentSource& source);

/// Reads and checks the whole file, and expands its grid. Opens no dataset or model. `settings` are `key=value`.
Experiment load_experiment(const std::filesystem::path& path, const std::vector<std::string>& settings = {},
                           bool with_stand_ins = false);

}  // namespace lexgrid
