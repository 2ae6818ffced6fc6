#pragma once

#include <cstdint>
#include <mutex>
#include <optional>
#include <string>

#include "core/reporter.h"
#include "core/stopwatch.h"
#include "harness/cli/profile.h"

namespace lexgrid {

/// Reports on standard error. Progress rewrites one line on a terminal, and adds a line now and then in a log.
/// Any thread may call it.
class Console : public Reporter {
 public:
  Console();

  void note(const std::string& message) override;
  void warn(const std::string& message) override;
  void progress(const std::string& task, std::uint64_t done, std::uint64_t total) override;
  void enter(std::string_view stage) override;
  void leave() override;

  /// Says why the command has failed.
  virtual void fail(const std::string& message) { note("lexgrid: " + message); }

  void start_profile() { profile_.emplace(); }
  void show_profile();

 private:
  std::recursive_mutex mutex_;
  std::optional<Profile> profile_;
  bool terminal_;
  bool line_open_ = false;
  std::string task_;
  Stopwatch task_time_;
  std::uint64_t done_at_start_ = 0;
  double last_shown_ = 0;
};

}  // namespace lexgrid
