#pragma once

#include <map>
#include <string>

#include "core/reporter.h"
#include "core/text.h"
#include "results/store/run_reader.h"

namespace lexgrid {

/// Tells where what has been stored since its making takes earlier runs out of tables.
class SupersedingWatch {
 public:
  explicit SupersedingWatch(const RunReader& reader) : reader_(reader), before_(reader_.count_superseded()) {}

  /// How many more finished runs are superseded, for each experiment that has any more.
  std::map<std::string, std::size_t> newly_superseded() const {
    std::map<std::string, std::size_t> more;
    for (const auto& [experiment, now] : reader_.count_superseded()) {
      const std::size_t before = before_.contains(experiment) ? before_.at(experiment) : 0;
      if (now > before) more[experiment] = now - before;
    }
    return more;
  }

  void report(Reporter& reporter) const {
    for (const auto& [experiment, count] : newly_superseded()) {
      reporter.warn(
          fmt::format("this supersedes {} of '{}', with other inputs, fewer rows or cells that the grid has lost; "
                      "'table --all' still shows them, and another name for the experiment keeps them apart",
                      counted(count, "earlier run"), experiment));
    }
  }

 private:
  RunReader reader_;
  std::map<std::string, std::size_t> before_;
};

}  // namespace lexgrid
