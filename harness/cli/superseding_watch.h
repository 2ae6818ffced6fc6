#pragma once

#include <optional>
#include <string>
#include <utility>

#include "core/reporter.h"
#include "core/text.h"
#include "results/run_reader.h"

namespace lexgrid {

/// Warns where what has been stored since its making takes earlier runs out of tables.
class SupersedingWatch {
 public:
  /// Without an experiment it watches all.
  explicit SupersedingWatch(const RunReader& reader, std::optional<std::string> experiment = {})
      : reader_(reader), experiment_(std::move(experiment)), before_(reader_.count_superseded(experiment_)) {}

  void report(Reporter& reporter) const {
    const std::size_t now = reader_.count_superseded(experiment_);
    if (now <= before_) return;
    reporter.warn(
        fmt::format("this supersedes {}{} that had other contents under the same names; 'table --all' still shows "
                    "them, and another name for the experiment keeps them apart",
                    counted(now - before_, "earlier run"), experiment_ ? fmt::format(" of '{}'", *experiment_) : ""));
  }

 private:
  RunReader reader_;
  std::optional<std::string> experiment_;
  std::size_t before_;
};

}  // namespace lexgrid
