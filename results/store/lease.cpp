#include "results/store/lease.h"

#include <cerrno>
#include <chrono>
#include <condition_variable>
#include <csignal>
#include <mutex>
#include <random>
#include <utility>

#include <sys/stat.h>
#include <unistd.h>

#include "core/cache/digest.h"
#include "core/error.h"
#include "core/io/environment.h"
#include "core/io/files.h"
#include "core/text.h"

namespace lexgrid {
namespace {

namespace fs = std::filesystem;
using namespace std::chrono_literals;
using Clock = std::chrono::steady_clock;

/// Measured on the waiter's own clock, since those of two machines may differ.
constexpr auto silence_of_the_dead = 60s;

fs::path file_of(const fs::path& database) {
  return fs::weakly_canonical(database).string() + ".lease";
}

/// "HOST PROCESS TOKEN", or nothing. Opening the file also makes NFS fetch its times afresh.
std::string holder_of(const fs::path& file) {
  try {
    return read_file(file, 1024);
  } catch (const Error&) {
    return {};
  }
}

bool is_here(const std::string& holder) {
  return holder.starts_with(host_name() + ' ');
}

class Watch {
 public:
  /// How many times over the holder has been silent for too long. Above 0 it counts as dead.
  long lapses(const fs::path& file, const std::string& holder) {
    std::error_code absent;
    const auto seen = std::pair(holder, fs::last_write_time(file, absent));
    if (std::exchange(last_, seen) != seen) since_ = Clock::now();
    const auto fields = split(holder, ' ');
    const bool has_ended =
        is_here(holder) && ::kill(parse_number<int>(fields.at(1)).value_or(0), 0) != 0 && errno == ESRCH;
    return has_ended ? 1 + (Clock::now() - since_) / 2s : (Clock::now() - since_) / silence_of_the_dead;
  }

 private:
  std::pair<std::string, fs::file_time_type> last_;
  Clock::time_point since_ = Clock::now();
};

bool link_to(const fs::path& own, const fs::path& name) {
  std::error_code error;
  fs::create_hard_link(own, name, error);
  // NFS may report a link that it has made as refused.
  if (std::error_code absent; !error || fs::equivalent(own, name, absent)) return true;
  if (error != std::errc::file_exists) throw Error("cannot create {}: {}", name.string(), error.message());
  return false;
}

/// One waiter at a time may remove it, or a slower one would remove the lease of the next holder.
void remove_dead(const fs::path& file, const std::string& holder, long lapses, const fs::path& own) {
  const fs::path turn = fmt::format("{}.{}-{}.tmp", file.string(), sha256(holder).substr(0, 8), lapses);
  if (!link_to(own, turn)) return;
  if (holder_of(file) == holder) fs::remove(file);
  fs::remove(turn);
}

}  // namespace

Lease::Lease(const fs::path& database)
    : file_(file_of(database)), holder_(fmt::format("{} {} {:08x}", host_name(), ::getpid(), std::random_device{}())) {
  const fs::path own = fmt::format("{}.{}.tmp", file_.string(), split(holder_, ' ').back());
  write_atomically(own, holder_);
  for (Watch watch; !link_to(own, file_); std::this_thread::sleep_for(50ms)) {
    const std::string holder = holder_of(file_);
    if (const long lapses = watch.lapses(file_, holder); lapses > 0) remove_dead(file_, holder, lapses, own);
  }
  fs::remove(own);
  renewer_ = std::jthread([this](const std::stop_token& stop) {
    std::mutex mutex;
    std::unique_lock lock(mutex);
    while (!std::condition_variable_any().wait_for(lock, stop, 1s, [&] { return stop.stop_requested(); })) {
      std::error_code ignored;
      fs::last_write_time(file_, fs::file_time_type::clock::now(), ignored);
    }
  });
}

Lease::~Lease() {
  renewer_ = {};
  if (std::error_code ignored; holder_of(file_) == holder_) fs::remove(file_, ignored);
}

bool Lease::is_held(const fs::path& database) {
  return holder_of(file_of(database)).starts_with(fmt::format("{} {} ", host_name(), ::getpid()));
}

void Lease::wait_for_other_hosts(const fs::path& database) {
  const fs::path file = file_of(database);
  for (Watch watch;; std::this_thread::sleep_for(200ms)) {
    const std::string holder = holder_of(file);
    if (holder.empty() || is_here(holder)) return;
    if (watch.lapses(file, holder) == 0) continue;
    // Taking it over clears it, so that the next command need not wait as well.
    std::error_code read_only;
    if (holder_of(file) == holder) fs::remove(file, read_only);
    return;
  }
}

}  // namespace lexgrid
