#pragma once

#include <filesystem>

#include "harness/cli/command.h"
#include "results/store/database.h"

// By default the database is in the working folder, so a command from another folder has another. These say so.
namespace lexgrid {

/// Opens the one that `--db` names. Where that is missing, the message names any that the experiment file has.
Database open_database(const Arguments& arguments);

/// Opens or creates it for the runs of the experiment file that is the first operand, and remembers that. It warns
/// where this starts a second database for the file.
Database create_database(const Arguments& arguments, Reporter& reporter);

}  // namespace lexgrid
