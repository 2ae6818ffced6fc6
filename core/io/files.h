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
  /// Reads the next bytes and returns their number, which is 0 at the end. It works on pipes too.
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

/// Throws, naming the file, if `size` exceeds `max_bytes`.
void require_within_limit(const std::filesystem::path& path, std::uint64_t size, std::size_t max_bytes);

/// Refuses a file longer than `max_bytes`.
std::string read_file(const std::filesystem::path& path, std::size_t max_bytes);

void create_folder(const std::filesystem::path& folder);

/// Writes, syncs and renames, so that a crash leaves the old file or the new one. Creates the folder.
void write_atomically(const std::filesystem::path& path, std::string_view bytes);
void write_atomically(const std::filesystem::path& path, const std::function<void(const File&)>& write);

/// Returns whether this process may create that file and the folders above it. It creates nothing.
bool can_create(const std::filesystem::path& path);

/// Returns the path for this process's temporary folder, which is removed when the process ends.
const std::filesystem::path& scratch_folder();

}  // namespace lexgrid
