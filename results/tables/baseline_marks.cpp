#include "results/tables/baseline_marks.h"

#include <algorithm>

#include <fmt/format.h>

#include "results/selection/selection.h"

namespace lexgrid {
namespace {

std::string ids_of(const ScoredSystem& system) {
  std::string ids = system.oracle;
  for (const StoredRun* run : system.runs) ids += run->id;
  return ids;
}

/// Null for none.
const ScoredSystem* find_baseline(std::span<const ScoredSystem* const> systems, const std::string& reference) {
  std::vector<const StoredRun*> runs;
  for (const ScoredSystem* system : systems) runs.insert(runs.end(), system->runs.begin(), system->runs.end());
  const auto found = match_runs(runs, reference);
  if (found.empty()) return nullptr;
  const auto holds = [](const ScoredSystem* system, const StoredRun* run) {
    return std::ranges::count(system->runs, run) > 0;
  };
  const ScoredSystem* baseline =
      *std::ranges::find_if(systems, [&](const ScoredSystem* system) { return holds(system, found.front()); });
  if (!std::ranges::all_of(found, [&](const StoredRun* run) { return holds(baseline, run); }))
    throw_ambiguous(reference, found);
  return baseline;
}

}  // namespace

BaselineMarks::BaselineMarks(const RunReader& reader, std::span<const ScoredSystem* const> systems,
                             const TableSpec& spec)
    : alpha_(spec.testing.resampling.alpha), method_(std::string(spec.testing.test_name()) + ",holm") {
  notes_.push_back(
      fmt::format("* Above or below the baseline at p < {}: paired {} test, with Holm's correction for each metric.",
                  alpha_, spec.testing.test_name()));
  std::map<std::string, std::vector<const ScoredSystem*>> by_data;
  for (const ScoredSystem* system : systems) {
    if (system->is_testable()) by_data[system->run().data_name].push_back(system);
  }
  if (std::ranges::any_of(systems, [](const ScoredSystem* system) { return system->run().origin == Origin::quoted; })) {
    notes_.emplace_back("Quoted rows cannot be tested.");
  }
  for (const auto& [data, on_data] : by_data) test(reader, on_data, spec);
  if (baselines_.empty()) method_.clear();
}

void BaselineMarks::test(const RunReader& reader, std::span<const ScoredSystem* const> systems, const TableSpec& spec) {
  const ScoredSystem* baseline = find_baseline(systems, spec.baseline);
  if (baseline == nullptr) {
    return notes_.push_back(fmt::format("Nothing is tested on {}, where the table has no scores of the baseline.",
                                        systems.front()->run().data_name));
  }
  baselines_.insert(ids_of(*baseline));
  std::vector<const ScoredSystem*> others;
  for (const ScoredSystem* system : systems) {
    const std::string ids = ids_of(*system);
    if (!baselines_.contains(ids) && p_values_.try_emplace(ids).second) others.push_back(system);
  }
  for (const auto& family : test_against(reader, *baseline, others, spec.metrics, spec.testing)) {
    for (std::size_t i = 0; i < others.size(); ++i) p_values_[ids_of(*others[i])].push_back(family[i].adjusted_p);
  }
  for (const std::string& note : doubts_about(reader, *baseline, others.size(), spec.testing)) notes_.push_back(note);
}

void BaselineMarks::mark(const ScoredSystem& system, std::size_t metric, Entry& entry) const {
  if (p_values_.empty()) return;
  const auto found = p_values_.find(ids_of(system));
  if (found == p_values_.end()) return;
  entry.p_value = found->second.at(metric);
  entry.significant = entry.p_value < alpha_;
}

Caveats BaselineMarks::caveats_for(const ScoredSystem& system) const {
  if (!baselines_.contains(ids_of(system))) return {};
  return {{"baseline", "The baseline of the tests."}};
}

}  // namespace lexgrid
