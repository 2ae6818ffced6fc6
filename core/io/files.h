#pragma once

#include <cstdint>
#include <filesystem>
#include <functional>
#include <span>
#include <string>
#include <string_view>

// Every failure here throws an Error that names the file and the system's reason.
namespace lexgrid {

/// An open file.
class File {
 public:
  enum class Mode { read, overwrite, append };

  File(std::filesystem::path path, Mode mode);
  File(const File&) = delete;
  File& operator=(const File&) = delete;
  ~File();

  std::uint64_t size() const;
  /// Reads on from the last read, and returns 0 at the end. Works on pipes too.
  std::size_t read_some(std::span<char> buffer) const;
  /// Fills the whole buffer or throws.
  void read_at(std::uint64_t offset, std::span<char> buffer) const;
  void write(std::string_view bytes) const;
  void clear() const;
  void sync() const;
  /// Waits for an exclusive lock, held until the file closes or the process dies. Returns false at once on a
  /// file system that has no locks, as some clusters do.
  bool lock() const;

 private:
  [[noreturn]] void fail(std::string_view action) const;

  std::filesystem::path path_;
  int descriptor_;
};

/// Throws for a `size` of this file that is past the limit.
void require_within_limit(const std::filesystem::path& path, std::uint64_t size, std::size_t max_bytes);

/// Refuses a file longer than `max_bytes`.
std::string read_file(const std::filesystem::path& path, std::size_t max_bytes);

void create_folder(const std::filesystem::path& folder);

/// Writes, syncs and renames, so that a crash leaves the old file or the new one. Creates the folder.
void write_atomically(const std::filesystem::path& path, std::string_view bytes);
void write_atomically(const std::filesystem::path& path, const std::function<void(const File&)>& write);

/// Whether this process may make that file and the folders above it. It makes nothing.
bool can_create(const std::filesystem::path& path);

/// A name for a temporary folder, which is removed when the process ends.
const std::filesystem::path& scratch_folder();

}  // namespace lexgrid
