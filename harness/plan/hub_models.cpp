#include "harness/plan/hub_models.h"

#include "core/cache/digest.h"
#include "core/io/download.h"
#include "harness/plan/remembered.h"
#include "models/model_folder.h"

namespace lexgrid {
namespace {

namespace fs = std::filesystem;
using Downloads = InputOptions::Downloads;

bool differs_from_hub(const fs::path& file) {
  const std::string published = Hub::published_digest(file);
  if (published.empty() || !fs::exists(file)) return false;
  const std::string digest = remembered_sha256(file);
  if (published.size() == digest.size()) return published != digest;
  return !remembered_truth(KeyBuilder("git blob").add(digest).add(published).finish(),
                           [&] { return digest_like(published, file) == published; });
}

/// Returns whether the snapshot's files are sound afterwards.
bool mend_snapshot(const Hub& hub, const HubName& name, const fs::path& snapshot, Downloads downloads,
                   Reporter& reporter) {
  const auto mend = [&](const std::string& file) {
    if (!differs_from_hub(snapshot / file)) return true;
    const std::string problem =
        fmt::format("{} of {} is damaged: it differs from the hub's digest", file, name.repository);
    if (downloads == Downloads::none) return false;
    if (hub.offline || downloads == Downloads::forbidden)
      throw Error("{}; run 'lexgrid fetch {}' where the hub can be reached", problem, name.repository);
    reporter.warn(problem + ", so it is downloaded again");
    hub.repair(name, snapshot, file, reporter);
    return true;
  };
  // The configuration tells which other files are read.
  return mend(config_file) && std::ranges::all_of(model_files(snapshot), mend);
}

}  // namespace

std::optional<fs::path> locate_hub_model(const HubName& name, Downloads downloads, Reporter& reporter) {
  const Hub hub = Hub::from_environment();
  const auto snapshot = hub.cached_snapshot(name);
  if (snapshot && !mend_snapshot(hub, name, *snapshot, downloads, reporter)) return std::nullopt;
  auto cached = cached_model(hub, name);
  // Offline, fetch_model makes no request, and says why the model cannot be had.
  const bool ask_hub = hub.offline && downloads != Downloads::forbidden
                           ? !cached
                           : downloads == Downloads::latest || (downloads == Downloads::missing && !cached);
  if (cached && hub.offline && downloads == Downloads::latest) {
    reporter.warn(fmt::format("HF_HUB_OFFLINE is set, so {} is not checked for a newer commit", name.repository));
  }
  if (!ask_hub) return cached;
  // A new commit shares the blobs that have not changed, and those may be damaged too.
  fs::path fetched = fetch_model(hub, name, reporter);
  if (fetched != snapshot) mend_snapshot(hub, name, fetched, downloads, reporter);
  return fetched;
}

}  // namespace lexgrid
