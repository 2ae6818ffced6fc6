#pragma once

#include <filesystem>
#include <string>
#include <thread>

namespace lexgrid {

/// Keeps other holders, and all commands on other machines, out of a database. SQLite's own locks cannot be trusted on
/// a network file system, so this is a file beside it that is made by a hard link and renewed every second.
class Lease {
 public:
  /// Waits for it. One whose holder has died is taken over.
  explicit Lease(const std::filesystem::path& database);
  Lease(const Lease&) = delete;
  Lease& operator=(const Lease&) = delete;
  ~Lease();

  /// By this process.
  static bool is_held(const std::filesystem::path& database);

  /// Returns once no living process on another machine holds it.
  static void wait_for_other_hosts(const std::filesystem::path& database);

 private:
  std::filesystem::path file_;
  std::string holder_;
  std::jthread renewer_;
};

}  // namespace lexgrid
