#pragma once

#include <mutex>

#include "core/io/caller.h"
#include "harness/cli/console.h"

namespace lexgrid {

/// Reports to the Caller, which shows each kind of message in its own way.
class CallerConsole : public Console {
 public:
  explicit CallerConsole(Caller& caller) : caller_(caller) {}

  void note(const std::string& message) override;
  void warn(const std::string& message) override;
  void fail(const std::string& message) override;
  void progress(const std::string& task, std::uint64_t done, std::uint64_t total) override;

 private:
  Caller& caller_;
  std::mutex progress_mutex_;
  Stopwatch since_progress_;
};

}  // namespace lexgrid
