#pragma once

#include <cstddef>
#include <stdexcept>
#include <string>

#include <fmt/format.h>

namespace lexgrid {

/// A place in a user's file. Line 0 stands for the file as a whole.
struct Location {
  std::string file;
  std::size_t line = 0;
};

inline std::string format_as(const Location& location) {
  return location.line == 0 ? location.file : fmt::format("{}:{}", location.file, location.line);
}

/// A failure shown to the user as it is: it says what was found, what was wanted and how to mend it.
class Error : public std::runtime_error {
 public:
  template <typename... Arguments>
  explicit Error(fmt::format_string<Arguments...> message, Arguments&&... arguments)
      : std::runtime_error(fmt::format(message, std::forward<Arguments>(arguments)...)) {}

  template <typename... Arguments>
  Error(const Location& location, fmt::format_string<Arguments...> message, Arguments&&... arguments)
      : Error("{}: {}", location, fmt::format(message, std::forward<Arguments>(arguments)...)) {}
};

}  // namespace lexgrid
