#pragma once

namespace lexgrid {

/// All that the `lexgrid` program does, for a `main` that has added components of its own. Returns the exit status.
int run_command_line(int count, char** words);

}  // namespace lexgrid
