#include "harness/cli/console.h"

#include <cmath>
#include <cstdio>

#include <fmt/format.h>
#include <unistd.h>

#include "core/io/address.h"
#include "core/io/environment.h"

namespace lexgrid {
namespace {

constexpr const char* erase_line = "\r\033[K";
// With wrapping off, a line too long for the terminal is cut instead of scrolling it.
constexpr const char* wrap_off = "\033[?7l";
constexpr const char* wrap_on = "\033[?7h";

std::string duration(double seconds) {
  if (seconds < 90) return fmt::format("{:.0f} s", std::ceil(seconds));
  return seconds < 5400 ? fmt::format("{:.0f} min", seconds / 60) : fmt::format("{:.1f} h", seconds / 3600);
}

/// A log that cannot be written is no reason to stop the work.
void write(const std::string& text) {
  std::fputs(text.c_str(), stderr);
}

}  // namespace

Console::Console()
    : terminal_(::isatty(STDERR_FILENO) != 0 && !environment_variable("NO_COLOR") &&
                environment_variable("TERM") != "dumb") {}

void Console::note(const std::string& message) {
  const std::scoped_lock lock(mutex_);
  write(fmt::format("{}{}\n", line_open_ ? erase_line : "", without_passwords(message)));
  line_open_ = false;
}

void Console::warn(const std::string& message) {
  note("warning: " + message);
}

void Console::enter(std::string_view stage) {
  const std::scoped_lock lock(mutex_);
  if (profile_) profile_->enter(stage);
}

void Console::leave() {
  const std::scoped_lock lock(mutex_);
  if (profile_) profile_->leave();
}

void Console::show_profile() {
  if (!profile_) return;
  std::fflush(stdout);
  write('\n' + profile_->table());
}

void Console::progress(const std::string& task, std::uint64_t done, std::uint64_t total) {
  const std::scoped_lock lock(mutex_);
  if (task != task_) {
    task_ = task;
    task_time_ = {};
    done_at_start_ = done;
    last_shown_ = 0;
  }
  const double elapsed = task_time_.seconds();
  if (done >= total) {
    if (line_open_ || elapsed >= 1) note(fmt::format("{}: done in {}", task, duration(elapsed)));
    task_.clear();
    return;
  }
  const double interval = terminal_ ? 0.25 : (last_shown_ == 0 ? 2 : 30);
  if (done <= done_at_start_ || elapsed - last_shown_ < interval) return;
  last_shown_ = elapsed;

  const double left = elapsed * static_cast<double>(total - done) / static_cast<double>(done - done_at_start_);
  const std::string line = fmt::format("{:3}%, {} left: {}", 100 * done / total, duration(left), task);
  if (!terminal_) return note(line);
  write(fmt::format("{}{}{}{}", erase_line, wrap_off, line, wrap_on));
  line_open_ = true;
}

}  // namespace lexgrid
