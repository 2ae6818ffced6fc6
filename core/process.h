#pragma once

#include <optional>
#include <string>
#include <vector>

namespace lexgrid {

/// Runs a program from the PATH, with no shell, and returns its standard output.
/// Empty where the program is not installed or fails.
std::optional<std::string> output_of(const std::string& program, const std::vector<std::string>& arguments);

}  // namespace lexgrid
