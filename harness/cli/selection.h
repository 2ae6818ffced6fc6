#pragma once

#include <optional>
#include <vector>

#include "harness/cli/command.h"
#include "harness/config/paper.h"
#include "results/store/run_reader.h"

// How commands that read runs are told which, and how to show them.
namespace lexgrid {

/// `--db`, `--stand-ins`, then `own`, then the settings of that kind.
std::vector<Option> presentation_options(Presentation::Kind kind, const std::vector<Option>& own = {});

/// The settings of that kind alone.
std::vector<Option> key_options(Presentation::Kind kind);

/// `--db`, `--stand-ins` and `--dataset`, for a command that takes runs by name.
std::vector<Option> naming_options(const std::vector<Option>& own = {});

/// With the command line's settings laid over it. A condition there replaces those on the same field.
Presentation with_arguments(Presentation presentation, const Arguments& arguments);

/// The database that `--db` names, as the command's experiment file sees it if there is one.
class StoredRuns {
 public:
  /// The arguments must outlive it.
  StoredRuns(const Arguments& arguments, Reporter& reporter);

  Database& database() { return database_; }
  const RunReader& reader() const { return reader_; }
  /// It is empty without a file.
  const Paper& paper() const { return paper_; }

  /// The runs that the file and the options of a listing select.
  std::vector<StoredRun> selected() const;
  /// The run that each reference names among those, superseded ones too.
  std::vector<StoredRun> named(std::span<const std::string> references) const;
  /// That of the first operand. Throws for one that failed.
  StoredRun finished() const;
  /// The runs that the references name; without any, all that are selected. Throws where nothing narrows them.
  std::vector<StoredRun> chosen(std::span<const std::string> references) const;

 private:
  Selection selection() const;

  const Arguments& arguments_;
  Database database_;
  RunReader reader_;
  Paper paper_;
};

/// The run's dataset, ready to match a system's words with its gold. That may download WordNet, whose progress the
/// reporter then shows.
Dataset dataset_for_matching(const RunReader& reader, const StoredRun& run, Reporter& reporter);

void require_finished(const StoredRun& run);

}  // namespace lexgrid
