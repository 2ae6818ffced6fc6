#pragma once

#include <cstdint>
#include <string>
#include <string_view>

namespace lexgrid {

/// Receives what the user should hear while work goes on. This base class discards it.
class Reporter {
 public:
  virtual ~Reporter() = default;

  virtual void note(const std::string& /*message*/) {}
  virtual void warn(const std::string& /*message*/) {}
  /// `done` and `total` share any unit in which the work proceeds evenly. A task ends when they are equal.
  virtual void progress(const std::string& /*task*/, std::uint64_t /*done*/, std::uint64_t /*total*/) {}
  /// Called by Stage.
  virtual void enter(std::string_view /*stage*/) {}
  virtual void leave() {}
};

/// Says what the thread is doing until the end of the scope, for the profile. Stages nest.
class Stage {
 public:
  Stage(Reporter& reporter, std::string_view name) : reporter_(reporter) { reporter.enter(name); }
  Stage(const Stage&) = delete;
  Stage& operator=(const Stage&) = delete;
  ~Stage() { reporter_.leave(); }

 private:
  Reporter& reporter_;
};

}  // namespace lexgrid
