#include "harness/cli/caller_console.h"

#include <nlohmann/json.hpp>

#include "core/io/address.h"

namespace lexgrid {

void CallerConsole::note(const std::string& message) {
  caller_.tell({{"note", without_passwords(message)}});
}

void CallerConsole::warn(const std::string& message) {
  caller_.tell({{"warning", without_passwords(message)}});
}

void CallerConsole::fail(const std::string& message) {
  caller_.tell({{"error", without_passwords(message)}});
}

void CallerConsole::progress(const std::string& task, std::uint64_t done, std::uint64_t total) {
  constexpr double interval_seconds = 0.1;
  const std::scoped_lock lock(progress_mutex_);
  if (done > 0 && done < total && since_progress_.seconds() < interval_seconds) return;
  since_progress_ = {};
  caller_.tell({{"progress", without_passwords(task)}, {"done", done}, {"total", total}});
}

}  // namespace lexgrid
