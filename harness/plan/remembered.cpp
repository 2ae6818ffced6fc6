#include "harness/plan/remembered.h"

#include <ctime>

#include <sys/stat.h>

#include "core/cache/digest.h"
#include "core/error.h"
#include "core/io/environment.h"
#include "core/io/files.h"
#include "core/stopwatch.h"

namespace lexgrid {
namespace {

constexpr std::size_t digest_length = 64;
constexpr off_t smallest_worth_remembering = off_t{1} << 20U;
/// Above the coarsest clock of a file system.
constexpr std::time_t settling_seconds = 3;
constexpr double quickest_worth_remembering = 0.1;

void remember(const std::filesystem::path& memo, const std::string& text) {
  try {
    write_atomically(memo, text);
  } catch (const Error&) {  // NOLINT(bugprone-empty-catch): a cache that cannot be written costs only time here.
  }
}

/// Empty for a file that is small, or so recently changed that a further change might leave its times as they are.
/// Unlike the modification time, the change time cannot be set back by `cp -p` or `touch`.
std::string fingerprint(const std::filesystem::path& path) {
  struct stat status{};
  if (::stat(path.c_str(), &status) != 0 || status.st_size < smallest_worth_remembering ||
      std::time(nullptr) - status.st_ctim.tv_sec < settling_seconds) {
    return {};
  }
  return sha256(fmt::format("{} {} {} {}.{} {}.{}", std::filesystem::canonical(path).string(), status.st_ino,
                            status.st_size, status.st_mtim.tv_sec, status.st_mtim.tv_nsec, status.st_ctim.tv_sec,
                            status.st_ctim.tv_nsec));
}

}  // namespace

std::string remembered_sha256(const std::filesystem::path& path) {
  const std::string before = fingerprint(path);
  if (before.empty()) return sha256_of_file(path);

  const auto memo = cache_folder() / digests_folder / before;
  if (std::error_code absent; std::filesystem::file_size(memo, absent) == digest_length)
    return read_file(memo, digest_length);
  std::string digest = sha256_of_file(path);
  if (fingerprint(path) == before) remember(memo, digest);
  return digest;
}

bool remembered_truth(const std::string& key, const std::function<bool()>& test) {
  const auto memo = cache_folder() / checks_folder / key;
  if (std::error_code unreadable; std::filesystem::exists(memo, unreadable)) return true;
  const Stopwatch stopwatch;
  const bool holds = test();
  if (holds && stopwatch.seconds() > quickest_worth_remembering) remember(memo, "");
  return holds;
}

void remembered_check(const std::string& key, const std::function<void()>& check) {
  remembered_truth(key, [&] {
    check();
    return true;
  });
}

}  // namespace lexgrid
