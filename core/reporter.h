#pragma once

#include <cstdint>
#include <string>

namespace lexgrid {

/// Receives what the user should hear while work goes on. This base class discards it.
class Reporter {
 public:
  virtual ~Reporter() = default;

  virtual void note(const std::string& /*message*/) {}
  virtual void warn(const std::string& /*message*/) {}
  /// `done` and `total` share any unit in which the work proceeds evenly. A task ends when they are equal.
  virtual void progress(const std::string& /*task*/, std::uint64_t /*done*/, std::uint64_t /*total*/) {}
};

}  // namespace lexgrid
