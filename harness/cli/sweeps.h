#pragma once

#include <functional>
#include <string>

#include "harness/cli/command.h"
#include "harness/cluster/sweep_folder.h"

// What the commands for clusters share.
namespace lexgrid {

inline Option folder_option() {
  return {"folder", "FOLDER", "Where workers leave their results. Default: sweeps/NAME"};
}

/// `--folder`, else the experiment's own.
SweepFolder sweep_folder(const Arguments& arguments, const std::string& experiment);

/// A sweep's folder, or the experiment file whose folder it is. Throws where there is none.
SweepFolder named_sweep(const std::string& operand);

/// Opens the database under its lease, and reports what `merge` has added to it.
void merge_and_report(const std::filesystem::path& path, const std::function<Merged(Database&)>& merge,
                      Reporter& reporter);

}  // namespace lexgrid
