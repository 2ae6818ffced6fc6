#include "results/store/gated_gold.h"

#include <map>

#include "datasets/published.h"

namespace lexgrid {

bool has_gated_gold(const Dataset& dataset) {
  return dataset.has_gold() && has_gated_row(dataset.instances);
}

GatedRuns find_gated_runs(const RunReader& reader, std::span<const StoredRun> runs) {
  GatedRuns gated;
  std::map<std::string, bool> datasets;
  std::map<std::string, bool> training_rows;
  for (const StoredRun& run : runs) {
    if (run.error) continue;
    const auto [dataset, is_new_dataset] = datasets.try_emplace(run.dataset_digest);
    // Reading the gold takes far longer than reading the instances.
    if (is_new_dataset)
      dataset->second = has_gated_row(reader.instances(run.dataset_digest)) && reader.dataset(run).has_gold();
    if (dataset->second) gated.scored.insert(run.result);
    // A ranker's training rows are stored without their gold, so only worked examples can show any.
    if (dataset->second || run.configuration.find(R"("input":"examples )") == std::string::npos) continue;
    const auto [rows, are_new_rows] = training_rows.try_emplace(run.training_rows().value_or(""));
    if (are_new_rows) rows->second = has_gated_row(reader.instances(rows->first));
    if (rows->second) gated.prompted.insert(run.result);
  }
  return gated;
}

}  // namespace lexgrid
