#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace lexgrid {

struct Exit {
  int status = 0;
  std::string output;
  std::string errors;
};

/// Runs a program, by its path or from the PATH and with no shell, on `input`. Empty where it is not installed.
std::optional<Exit> run_program(const std::string& program, const std::vector<std::string>& arguments,
                                std::string_view input = {});

/// Likewise, for its standard output alone. Empty where it fails too.
std::optional<std::string> output_of(const std::string& program, const std::vector<std::string>& arguments,
                                     std::string_view input = {});

}  // namespace lexgrid
