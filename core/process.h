#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace lexgrid {

/// Runs a program, by its path or from the PATH and with no shell, on `input`, and returns its standard output.
/// Empty where the program is not installed or fails.
std::optional<std::string> output_of(const std::string& program, const std::vector<std::string>& arguments,
                                     std::string_view input = {});

}  // namespace lexgrid
