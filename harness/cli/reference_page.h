#pragma once

#include <span>
#include <string>

#include "harness/cli/command.h"

namespace lexgrid {

/// Returns docs/reference/options.md, which is made from the declarations of commands, YAML keys and components.
std::string reference_page(std::span<const Command> commands);

}  // namespace lexgrid
