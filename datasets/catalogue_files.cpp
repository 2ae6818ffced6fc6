#include <algorithm>

#include "core/cache/digest.h"
#include "core/error.h"
#include "core/io/address.h"
#include "core/io/download.h"
#include "core/io/environment.h"
#include "core/io/files.h"
#include "core/io/packed_file.h"
#include "core/text.h"
#include "datasets/catalogue.h"

// Where the catalogue's files lie on this machine, and how they get there.
namespace lexgrid {
namespace {

namespace fs = std::filesystem;

fs::path cached_data() {
  return cache_folder() / data_folder;
}

/// Throws for a user's file that is not the pinned one. A damaged download only counts as absent.
bool holds(const fs::path& folder, const CatalogueEntry& entry) {
  const fs::path path = folder / entry.local_path;
  if (!fs::exists(path)) return false;
  if (const std::string digest = entry.sha256.empty() ? "" : sha256_of_file(path); digest != entry.sha256) {
    if (folder == cached_data()) return false;
    throw Error(
        "{} is not the published {}: its SHA-256 is {}, not {}. Remove it, or name it by its path as a file of "
        "your own",
        path.string(), entry.name, digest, entry.sha256);
  }
  return std::ranges::all_of(entry.companions, [&](const CatalogueEntry& other) { return holds(folder, other); });
}

HttpRequest request_for(const CatalogueEntry& entry, const char* variable, const char* usual_server) {
  const Server server = Server::from_environment(variable, usual_server);
  return {.url = server.url + '/' + entry.upstream, .credentials = server.credentials};
}

void download_pinned(const CatalogueEntry& entry, Reporter& reporter) {
  const fs::path path = cached_data() / entry.local_path;
  const bool is_damaged = fs::exists(path) && sha256_of_file(path) != entry.sha256;
  download({entry.name, request_for(entry, "LEXGRID_DATA_URL", "https://raw.githubusercontent.com"), entry.size,
            entry.sha256, path, path.string() + ".lock", is_damaged},
           reporter);
  for (const CatalogueEntry& companion : entry.companions) download_pinned(companion, reporter);
}

std::uint64_t size_of(const HttpRequest& request) {
  const HttpResponse response = http_head(request);
  const auto size = parse_number<std::uint64_t>(response.header("content-length"));
  if (response.status == 200 && size) return *size;
  throw Error("cannot download {}: the server answered HTTP {}{}", request.url, response.status,
              response.status == 200 ? " without the file's size" : "");
}

/// The first download's digest is recorded beside it, and any later one must match.
void download_vectors(const CatalogueEntry& entry, Reporter& reporter) {
  const fs::path path = cached_data() / entry.local_path;
  create_folder(path.parent_path());
  const File lock(path.string() + ".lock", File::Mode::append);
  lock.lock();
  if (fs::exists(path)) return;

  const HttpRequest request =
      request_for(entry, "LEXGRID_VECTORS_URL", "https://dl.fbaipublicfiles.com/fasttext/vectors-crawl");
  const std::uint64_t size = size_of(request);
  reporter.note(fmt::format("{} is a download of {:.1f} GB, and is then unpacked in {}", entry.name,
                            static_cast<double>(size) / 1e9, path.parent_path().string()));
  const fs::path packed = path.string() + ".gz";
  const fs::path record = packed.string() + ".sha256";
  constexpr std::size_t digest_length = 64;
  const std::string known = fs::exists(record) ? read_file(record, digest_length) : "";
  try {
    download({entry.name, request, size, known, packed, packed.string() + ".lock"}, reporter);
  } catch (const Error& error) {
    if (known.empty()) throw;
    throw Error("{}. If the published file has changed, remove {}", error.what(), record.string());
  }

  reporter.note("unpacking " + entry.name);
  try {
    unpack(packed, path);
  } catch (const DamagedArchive&) {
    fs::remove(packed);
    throw Error("{} arrived damaged; try again", request.url);
  }
  if (known.empty()) write_atomically(record, sha256_of_file(packed));
  fs::remove(packed);
}

}  // namespace

std::optional<fs::path> find_locally(const CatalogueEntry& entry) {
  for (const fs::path& folder : {folder_from_environment("LEXGRID_DATA", cached_data()), cached_data()}) {
    if (holds(folder, entry)) return folder / entry.local_path;
  }
  return std::nullopt;
}

fs::path fetch(const CatalogueEntry& entry, Reporter& reporter) {
  if (const auto local = find_locally(entry)) return *local;
  try {
    if (!entry.gated_repository.empty()) throw Error("{} is gated, so only the hub has it", entry.name);
    if (entry.upstream.empty()) throw Error("{} is not installed; run 'make vectors' in lexgrid's sources", entry.name);
    (entry.sha256.empty() ? download_vectors : download_pinned)(entry, reporter);
  } catch (const Error& error) {
    throw Error("{}. To use a copy of {}, set LEXGRID_DATA to a folder that holds {}", error.what(), entry.name,
                entry.local_path);
  }
  return cached_data() / entry.local_path;
}

}  // namespace lexgrid
