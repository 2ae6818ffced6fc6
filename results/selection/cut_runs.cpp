#include "results/selection/cut_runs.h"

#include <algorithm>
#include <map>
#include <memory>
#include <tuple>

namespace lexgrid {
namespace {

using RowPlaces = std::shared_ptr<const std::vector<std::size_t>>;

/// Returns the place in `whole` of each row of `part`, or null where one has none. Equal rows are paired in order.
RowPlaces places_within(const Dataset& whole, const Dataset& part) {
  if (!whole.has_gold() || !part.has_gold()) return nullptr;
  const auto key_of = [](const Instance& row) {
    return std::tuple<std::string_view, std::string_view, std::string_view>(row.language, row.sentence, row.target);
  };
  std::multimap<decltype(key_of({})), std::size_t> unpaired;
  for (std::size_t i = 0; i < whole.instances.size(); ++i) unpaired.emplace(key_of(whole.instances[i]), i);
  std::vector<std::size_t> places;
  for (std::size_t i = 0; i < part.instances.size(); ++i) {
    const auto [first, end] = unpaired.equal_range(key_of(part.instances[i]));
    const auto found =
        std::find_if(first, end, [&](const auto& row) { return whole.gold[row.second] == part.gold[i]; });
    if (found == end) return nullptr;
    places.push_back(found->second);
    unpaired.erase(found);
  }
  return std::make_shared<const std::vector<std::size_t>>(std::move(places));
}

StoredRun cut_like(const StoredRun& model, StoredRun run, const RowPlaces& places, const RunReader& reader) {
  run.labels.dataset = model.labels.dataset;
  run.labels.row_limit = model.labels.row_limit;
  run.instances = model.instances;
  run.dataset_digest = model.dataset_digest;
  run.cut_to = places;
  run.missing_rows = 0;
  run.unanswered_rows =
      static_cast<std::size_t>(std::ranges::count(reader.predictions(run), std::vector<std::string>()));
  return run;
}

}  // namespace

void cut_imported_runs(const RunReader& reader, std::vector<StoredRun>& runs) {
  std::map<std::string, const StoredRun*> of_grids;
  for (const StoredRun& run : runs) {
    if (run.origin == Origin::grid && !run.error) of_grids.try_emplace(run.dataset_digest, &run);
  }
  std::map<std::pair<std::string, std::string>, RowPlaces> parts;
  std::vector<StoredRun> made;
  for (const StoredRun& run : runs) {
    const std::size_t before = made.size();
    for (const auto& [digest, model] : of_grids) {
      if (run.origin != Origin::imported || model->instances >= run.instances) continue;
      const auto [part, is_new] = parts.try_emplace({run.dataset_digest, digest});
      if (is_new) part->second = places_within(reader.dataset(run), reader.dataset(*model));
      if (part->second) made.push_back(cut_like(*model, run, part->second, reader));
    }
    if (made.size() == before || of_grids.contains(run.dataset_digest)) made.push_back(run);
  }
  runs = std::move(made);
}

}  // namespace lexgrid
