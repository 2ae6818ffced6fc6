#include "core/download.h"

#include "core/digest.h"
#include "core/error.h"
#include "core/files.h"

namespace lexgrid {
namespace {

namespace fs = std::filesystem;

constexpr std::size_t git_hash_length = 40;

/// Returns the digest of what `partial` holds afterwards.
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
  return file.digest.size() == git_hash_length ? git_blob_hash_of_file(partial) : sha256_of_file(partial);
}

}  // namespace

void download(const Download& file, Reporter& reporter) {
  create_folder(file.destination.parent_path());
  create_folder(file.lock.parent_path());
  const File lock(file.lock, File::Mode::append);
  lock.lock();
  if (fs::exists(file.destination)) return;

  const fs::path partial = file.destination.string() + ".incomplete";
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
