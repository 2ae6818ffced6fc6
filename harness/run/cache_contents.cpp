#include "harness/run/cache_contents.h"

#include <algorithm>

#include <sys/stat.h>

#include "core/io/environment.h"

namespace lexgrid {

std::vector<CachedFile> cached_files(const CacheKind& kind) {
  const std::filesystem::path folder = cache_folder() / kind.folder;
  std::vector<CachedFile> files;
  if (!std::filesystem::is_directory(folder)) return files;
  for (const auto& entry : std::filesystem::recursive_directory_iterator(folder)) {
    const std::filesystem::path& path = entry.path();
    struct stat status{};
    if (path.extension() == ".lock" || path.extension() == ".sha256") continue;
    if (::lstat(path.c_str(), &status) != 0 || !S_ISREG(status.st_mode)) continue;
    files.push_back({path, static_cast<std::uint64_t>(status.st_size), std::max(status.st_atime, status.st_mtime)});
  }
  std::ranges::sort(files, {}, &CachedFile::path);
  return files;
}

}  // namespace lexgrid
