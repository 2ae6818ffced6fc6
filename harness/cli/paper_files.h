#pragma once

#include <vector>

#include "harness/cli/command.h"
#include "harness/config/paper.h"

// What `paper` and `rescore` share.
namespace lexgrid {

std::vector<Option> paper_options();

/// Writes each table and plot, and beside LaTeX the macros, into the folder that `--output` names, or without one
/// prints the tables. One that fails is reported, and the others are still made. Returns the exit status.
int make_paper(const Paper& paper, const RunReader& reader, const Arguments& arguments, Reporter& reporter);

}  // namespace lexgrid
