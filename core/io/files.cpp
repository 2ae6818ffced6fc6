#include "core/io/files.h"

#include <cerrno>
#include <memory>
#include <random>
#include <system_error>
#include <vector>

#include <fcntl.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

#include "core/error.h"

namespace lexgrid {
namespace {

int open_flags(File::Mode mode) {
  if (mode == File::Mode::read) return O_RDONLY;
  return O_WRONLY | O_CREAT | (mode == File::Mode::append ? O_APPEND : O_TRUNC);
}

}  // namespace

File::File(std::filesystem::path path, Mode mode)
    : path_(std::move(path)), descriptor_(::open(path_.c_str(), open_flags(mode) | O_CLOEXEC, 0666)) {
  if (descriptor_ < 0) fail(mode == Mode::read ? "read" : "write");
}

File::~File() {
  ::close(descriptor_);
}

std::uint64_t File::size() const {
  struct stat status{};
  if (::fstat(descriptor_, &status) != 0) fail("read");
  return static_cast<std::uint64_t>(status.st_size);
}

std::size_t File::read_some(std::span<char> buffer) const {
  const auto count = ::read(descriptor_, buffer.data(), buffer.size());
  if (count < 0) fail("read");
  return static_cast<std::size_t>(count);
}

void File::read_at(std::uint64_t offset, std::span<char> buffer) const {
  while (!buffer.empty()) {
    const auto count = ::pread(descriptor_, buffer.data(), buffer.size(), static_cast<off_t>(offset));
    if (count < 0) fail("read");
    if (count == 0) throw Error("{} is cut off at byte {}", path_.string(), offset);
    offset += static_cast<std::uint64_t>(count);
    buffer = buffer.subspan(static_cast<std::size_t>(count));
  }
}

void File::write(std::string_view bytes) const {
  while (!bytes.empty()) {
    const auto count = ::write(descriptor_, bytes.data(), bytes.size());
    if (count < 0) fail("write");
    bytes.remove_prefix(static_cast<std::size_t>(count));
  }
}

void File::clear() const {
  if (::ftruncate(descriptor_, 0) != 0) fail("write");
}

void File::sync() const {
  if (::fsync(descriptor_) != 0) fail("write");
}

bool File::lock() const {
  if (::flock(descriptor_, LOCK_EX) == 0) return true;
  if (errno != ENOSYS && errno != ENOLCK && errno != EOPNOTSUPP) fail("lock");
  return false;
}

void File::fail(std::string_view action) const {
  const std::error_code cause(errno, std::generic_category());
  throw Error("cannot {} {}: {}", action, path_.string(), cause.message());
}

void require_within_limit(const std::filesystem::path& path, std::uint64_t size, std::size_t max_bytes) {
  if (size > max_bytes)
    throw Error("{} is larger than the limit of {} MiB for this kind of file", path.string(), max_bytes >> 20U);
}

std::string read_file(const std::filesystem::path& path, std::size_t max_bytes) {
  const File file(path, File::Mode::read);
  require_within_limit(path, file.size(), max_bytes);
  std::string bytes;
  std::vector<char> buffer(std::size_t{1} << 16U);
  while (const std::size_t count = file.read_some(buffer)) {
    require_within_limit(path, bytes.size() + count, max_bytes);
    bytes.append(buffer.data(), count);
  }
  return bytes;
}

void create_folder(const std::filesystem::path& folder) {
  std::error_code error;
  if (!folder.empty()) std::filesystem::create_directories(folder, error);
  if (error) throw Error("cannot create the folder {}: {}", folder.string(), error.message());
}

bool can_create(const std::filesystem::path& path) {
  std::filesystem::path folder = absolute(path).parent_path();
  std::error_code unreadable;
  while (!exists(folder, unreadable) && folder.has_relative_path()) folder = folder.parent_path();
  return is_directory(folder, unreadable) && ::access(folder.c_str(), W_OK | X_OK) == 0;
}

const std::filesystem::path& scratch_folder() {
  const auto remove = [](const std::filesystem::path* folder) {
    std::error_code ignored;
    remove_all(*folder, ignored);
  };
  static const auto folder =
      std::filesystem::temp_directory_path() / fmt::format("lexgrid-{:08x}", std::random_device{}());
  static const std::unique_ptr<const std::filesystem::path, decltype(remove)> remover(&folder);
  return folder;
}

void write_atomically(const std::filesystem::path& path, std::string_view bytes) {
  write_atomically(path, [&](const File& file) { file.write(bytes); });
}

void write_atomically(const std::filesystem::path& path, const std::function<void(const File&)>& write) {
  create_folder(path.parent_path());
  // The name is random, because processes on different hosts may share the folder and a process id.
  const std::filesystem::path temporary = fmt::format("{}.{:08x}.tmp", path.string(), std::random_device{}());
  try {
    const File file(temporary, File::Mode::overwrite);
    write(file);
    file.sync();
    std::filesystem::rename(temporary, path);
  } catch (...) {
    std::error_code ignored;
    std::filesystem::remove(temporary, ignored);
    throw;
  }
}

}  // namespace lexgrid
