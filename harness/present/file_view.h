#pragma once

#include <string>

#include "harness/config/experiment.h"
#include "results/selection/selection.h"
#include "results/store/run_reader.h"

namespace lexgrid {

/// Plans the experiment from what is on this machine, and finds each cell's run by its key. A cell with an input that
/// is not at hand takes its last run, unless one of its other inputs has changed. `command` would run the file.
FileView view_of(const Experiment& experiment, const std::string& file, const std::string& command,
                 const RunReader& reader, Reporter& reporter);

}  // namespace lexgrid
