#include "harness/plan/catalogue_entries.h"

#include "core/io/download.h"
#include "datasets/published.h"
#include "models/hub/hub.h"

namespace lexgrid {
namespace {

std::optional<std::filesystem::path> locate_on_hub(const CatalogueEntry& entry, InputOptions::Downloads downloads,
                                                   Reporter& reporter) {
  using enum InputOptions::Downloads;
  const Hub hub = Hub::from_environment();
  const HubName name{"datasets/" + entry.gated_repository};
  auto snapshot = hub.cached_snapshot(name);
  const bool is_cached = snapshot && exists(*snapshot / entry.upstream);
  if (!is_cached && downloads < missing) return std::nullopt;
  if (!is_cached || (downloads == latest && !hub.offline)) {
    // All languages come from one commit, until the user asks for the latest.
    if (!snapshot || downloads == latest) snapshot = hub.resolve(name, entry.upstream);
    hub.fetch(name, *snapshot, entry.upstream, reporter);
    if (!exists(*snapshot / entry.upstream)) throw Error("the hub's {} has no {}", name.repository, entry.upstream);
    hub.remember(name, *snapshot);
  }
  std::filesystem::path file = *snapshot / entry.upstream;
  if (const std::string digest = Hub::published_digest(file); !digest.empty() && digest_like(digest, file) != digest) {
    if (downloads < missing) throw Error("{} differs from the hub's digest", file.string());
    hub.repair(name, *snapshot, entry.upstream, reporter);
  }
  return file;
}

void check_gated_gold(const std::filesystem::path& file, const std::string& name, const DatasetFormat& format) {
  Reporter quiet;
  const Dataset dataset = read_dataset(file, format, quiet);
  if (dataset.has_gold() && is_mlsp_test_set(dataset.instances, format.language)) return;
  throw Error("{} is not {}: {}. To use it all the same, name it by its path as a file of your own", file.string(),
              name, dataset.has_gold() ? "its rows are not those of the test set" : "it has no gold");
}

}  // namespace

std::optional<std::filesystem::path> locate_entry(const CatalogueEntry& entry, InputOptions::Downloads downloads,
                                                  Reporter& reporter) {
  if (entry.gated_repository.empty() || !entry.format)
    return downloads < InputOptions::Downloads::missing ? find_locally(entry) : fetch(entry, reporter);
  auto file = find_locally(entry);
  try {
    if (!file) file = locate_on_hub(entry, downloads, reporter);
  } catch (const Error& error) {
    throw Error("{}. To use a copy of {}, set LEXGRID_DATA to a folder that holds {}", error.what(), entry.name,
                entry.local_path);
  }
  if (file) check_gated_gold(*file, entry.name, *entry.format);
  return file;
}

}  // namespace lexgrid
