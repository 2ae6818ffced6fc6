#include "core/io/download.h"

#include <random>

#include "core/cache/digest.h"
#include "core/error.h"
#include "core/io/files.h"

namespace lexgrid {
namespace {

namespace fs = std::filesystem;

constexpr std::size_t git_hash_length = 40;

/// Downloads what `partial` lacks, and returns the digest of the whole.
std::string complete(const Download& file, const fs::path& partial, Reporter& reporter) {
  if (!fs::exists(partial) || fs::file_size(partial) < file.size) {
    const std::string task = fmt::format("downloading {} ({:.1f} MB)", file.name, static_cast<double>(file.size) / 1e6);
    const HttpResponse response = http_get(file.request, partial, file.size,
                                           [&](std::uint64_t done) { reporter.progress(task, done, file.size); });
    if (response.status != 200 && response.status != 206) {
      throw Error("cannot download {}: the server answered HTTP {}", file.request.url, response.status);
    }
  }
  if (file.digest.empty()) {
    return fs::file_size(partial) == file.size ? "" : throw Error("{} arrived cut off; try again", file.request.url);
  }
  return digest_like(file.digest, partial);
}

}  // namespace

std::string digest_like(const std::string& like, const fs::path& file) {
  return like.size() == git_hash_length ? git_blob_hash_of_file(file) : sha256_of_file(file);
}

void download(const Download& file, Reporter& reporter) {
  create_folder(file.destination.parent_path());
  create_folder(file.lock.parent_path());
  const File lock(file.lock, File::Mode::append);
  const bool is_alone = lock.lock();
  if (fs::exists(file.destination) && !file.replaces) return;

  // Without a lock, another process may be writing too, so each has a file of its own.
  const fs::path partial = fmt::format("{}{}.incomplete", file.destination.string(),
                                       is_alone ? "" : fmt::format(".{:08x}", std::random_device{}()));
  const bool resumed = fs::exists(partial);
  std::string digest = complete(file, partial, reporter);
  if (digest != file.digest && resumed) {  // The fault may lie in the part that was already there.
    fs::remove(partial);
    digest = complete(file, partial, reporter);
  }
  if (digest != file.digest) {
    fs::remove(partial);
    throw Error("{} arrived damaged: its digest is {}, not {}", file.request.url, digest, file.digest);
  }
  fs::rename(partial, file.destination);
}

}  // namespace lexgrid
