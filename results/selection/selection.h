#pragma once

#include <cstdint>
#include <memory>
#include <set>
#include <string>
#include <vector>

#include "results/selection/condition.h"
#include "results/store/run_reader.h"

namespace lexgrid {

/// What an experiment file says, as it is now, of the runs that were stored earlier.
struct FileView {
  std::string experiment;
  /// The run for each of its cells that has one, under the cell's labels and in the grid's order. Where a cell's inputs
  /// have changed, this is its last run, with `changed_input` set. The experiment's other runs count as superseded.
  std::vector<StoredRun> runs;
  /// The command that brings the file's cells up to date.
  std::string command;
  /// The labels of the datasets on which the file's settings were chosen.
  std::set<std::string> chosen_on;
};

struct Selection {
  /// All must hold.
  std::vector<Condition> conditions;
  bool superseded_too = false;
  /// Null where no file decides.
  std::shared_ptr<const FileView> file;
  /// Whether imported runs are cut to the rows of the others. See `cut_imported_runs`.
  bool cuts = false;
  /// An imported run with one of these names passes an implied condition where it is on the data of the other runs.
  /// So does one that is cut.
  std::set<std::string> named;

  /// A further value for a field that has one is an alternative to it.
  void add(const Condition& condition);
};

/// The selected runs, in the order of their grids, with their data named and their components' names told apart, and
/// each once however its data was named. Throws, naming the condition, where there are none. Unless superseded runs are
/// asked for, it applies `require_current`.
std::vector<StoredRun> select_runs(const RunReader& reader, const Selection& selection);

/// Throws where any of these runs was made before a change to its cell's inputs.
void require_current(std::span<const StoredRun* const> runs, const Selection& selection);

/// The runs that `reference` describes, each once: by their name, else by a component's name, else by the start of an
/// id, else by conditions split by commas. A superseded run is found only where no other is.
std::vector<const StoredRun*> match_runs(std::span<const StoredRun* const> runs, const std::string& reference);

/// The runs, which differ in nothing but their seeds, that `reference` describes. Throws for none, and for others.
std::vector<const StoredRun*> find_seeded_runs(std::span<const StoredRun> runs, const std::string& reference);

/// Throws unless `reference` describes exactly one run.
const StoredRun& find_run(std::span<const StoredRun> runs, const std::string& reference);

[[noreturn]] void throw_ambiguous(const std::string& reference, std::span<const StoredRun* const> runs);

/// Splits what a user has typed, such as "ranker=rcml(meaning=0,grammar=0),model=a", at each separator outside
/// brackets.
std::vector<std::string> split_argument(std::string_view text, char separator);

std::vector<const StoredRun*> pointers_to(std::span<const StoredRun> runs);

}  // namespace lexgrid
