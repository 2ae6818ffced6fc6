#pragma once

#include <vector>

#include "harness/cli/command.h"
#include "harness/config/presentation.h"

// How commands that read runs are told which, and how to show them.
namespace lexgrid {

/// `--db`, then `own`, then the settings of that kind.
std::vector<Option> presentation_options(Presentation::Kind kind, const std::vector<Option>& own = {});

/// With the command line's settings laid over it. A condition there replaces those on the same field.
Presentation with_arguments(Presentation presentation, const Arguments& arguments);

/// The runs that the options of a listing select.
std::vector<StoredRun> selected_runs(const RunReader& reader, const Arguments& arguments);

/// The run that each reference names among those, superseded ones too.
std::vector<StoredRun> named_runs(const RunReader& reader, const Arguments& arguments,
                                  std::span<const std::string> references);

/// That of the first operand. Throws for one that failed.
StoredRun finished_run(const RunReader& reader, const Arguments& arguments);

void require_finished(const StoredRun& run);

/// The runs that the references name; without any, all that the conditions select. Throws where there are neither.
std::vector<StoredRun> chosen_runs(const RunReader& reader, const Arguments& arguments,
                                   std::span<const std::string> references);

/// `--db` and `--dataset`, for a command that takes runs by name.
std::vector<Option> naming_options(const std::vector<Option>& own = {});

}  // namespace lexgrid
