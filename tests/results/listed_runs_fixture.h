#pragma once

#include <algorithm>
#include <optional>
#include <stdexcept>
#include <string>
#include <vector>

#include <fmt/ranges.h>

#include "results/store/run_reader.h"
#include "results/tables/sheet.h"
#include "tests/support/program.h"

namespace lexgrid::test {

/// Stores runs of files of words through the program, and reads them back for the function under test.
class ListedRuns : public testing::Test {
 protected:
  /// Runs a grid on `data.tsv` as an experiment of that name. `axes` are the other keys of the grid, and `more` is
  /// added at the top level.
  void store(const std::string& experiment, const std::string& axes, const std::string& more = "") const {
    workspace.write(experiment + ".yaml",
                    fmt::format("grid: {{dataset: {{path: data.tsv, language: en}}, {}}}\n{}", axes, more));
    workspace.printed("run " + experiment + ".yaml");
  }

  /// Stores a run of the lists in NAME.tsv, as the experiment NAME.
  void store_lists(const std::string& name) const {
    store(name, fmt::format("model: {{lists: {0}.tsv, name: {0}}}", name));
  }

  /// Returns the one run of an experiment.
  StoredRun run_of(const std::string& experiment) {
    const auto ids = workspace.query(fmt::format("SELECT run_id FROM runs WHERE experiment = '{}'", experiment));
    const std::vector<StoredRun> runs = reader().runs();
    const auto found = std::ranges::find(runs, ids.at(0), &StoredRun::id);
    if (found == runs.end()) throw std::runtime_error("no run of " + experiment);
    return *found;
  }

  RunReader reader() {
    if (!database_) database_.emplace(workspace / "lexgrid.db", Database::Mode::existing);
    return RunReader(*database_);
  }

  /// Returns each row with "|" between its cells.
  static std::vector<std::string> rows_in(const Sheet& sheet) {
    std::vector<std::string> lines;
    for (const SheetRow& row : sheet.rows) {
      std::vector<std::string> cells(row.entries.size());
      std::ranges::transform(row.entries, cells.begin(), &Entry::text);
      lines.push_back(fmt::to_string(fmt::join(cells, "|")));
    }
    return lines;
  }

  Workspace workspace;

 private:
  std::optional<Database> database_;
};

}  // namespace lexgrid::test
