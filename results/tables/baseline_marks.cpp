#include "results/tables/baseline_marks.h"

#include <algorithm>
#include <ranges>

#include <fmt/format.h>

namespace lexgrid {
namespace {

std::string ids_of(const ScoredSystem& system) {
  std::string ids = system.oracle + system.data_name();
  for (const StoredRun* run : system.runs) ids += run->id + run->name;
  return ids;
}

}  // namespace

BaselineMarks::BaselineMarks(const RunReader& reader, std::span<const ScoredSystem* const> systems,
                             const TableSpec& spec)
    : alpha_(spec.testing.resampling.alpha) {
  std::map<std::string, std::vector<const ScoredSystem*>> by_data;
  for (const ScoredSystem* system : systems) {
    if (!system->scores.empty() && system->oracle == no_oracle) by_data[system->data_name()].push_back(system);
  }
  if (std::ranges::any_of(systems, [](const ScoredSystem* system) { return system->run().origin == Origin::quoted; }))
    warnings_.emplace_back("Quoted rows cannot be tested.");
  // The means have the empty name, and their baseline follows from the others.
  const auto means = by_data.extract("");
  for (const auto& on_data : by_data | std::views::values) test(reader, on_data, spec);
  if (means) test(reader, means.mapped(), spec);
  if (std::ranges::any_of(baselines_ | std::views::values, &ScoredSystem::is_testable))
    method_ = std::string(spec.testing.test_name()) + ",holm";
}

const ScoredSystem* BaselineMarks::find_baseline(std::span<const ScoredSystem* const> systems,
                                                 const std::string& reference) const {
  if (systems.front()->parts.empty()) {
    // A condition such as context!=none holds for a quoted row too, so those are looked at last.
    std::vector<const ScoredSystem*> own;
    std::ranges::copy_if(systems, std::back_inserter(own), &ScoredSystem::is_testable);
    const ScoredSystem* found = find_system(own, reference);
    return found != nullptr ? found : find_system(systems, reference);
  }
  const auto found = std::ranges::find_if(systems, [&](const ScoredSystem* mean) {
    return std::ranges::all_of(mean->parts, [&](const ScoredSystem::Part& part) { return is_baseline(*part.system); });
  });
  return found == systems.end() ? nullptr : *found;
}

void BaselineMarks::test(const RunReader& reader, std::span<const ScoredSystem* const> systems, const TableSpec& spec) {
  const std::string data = systems.front()->data_name();
  const ScoredSystem* baseline = find_baseline(systems, spec.baseline);
  if (baseline == nullptr) {
    return warnings_.push_back(fmt::format("Nothing is tested on {}, where the table has no scores of the baseline.",
                                           data.empty() ? "the mean" : data));
  }
  baselines_[data] = baseline;
  if (baseline->parts_overlap) warnings_.emplace_back("The datasets share sentences, so the means are not tested.");
  if (!baseline->is_testable()) return;
  std::vector<const ScoredSystem*> others;
  for (const ScoredSystem* system : systems) {
    if (system->is_testable() && !is_baseline(*system) && p_values_.try_emplace(ids_of(*system)).second)
      others.push_back(system);
  }
  for (const auto& family : test_against(reader, *baseline, others, spec.metrics, spec.testing)) {
    for (std::size_t i = 0; i < others.size(); ++i) p_values_[ids_of(*others[i])].push_back(family[i].adjusted_p);
  }
  const bool uses_bootstrap = spec.testing.test == PairedTest::bootstrap;
  for (const std::string& doubt :
       doubts_about(reader, *baseline, others.size(), spec.testing.resampling, uses_bootstrap))
    warnings_.emplace_back(doubt);
}

void BaselineMarks::mark(const ScoredSystem& system, std::size_t metric, Entry& entry) const {
  if (p_values_.empty()) return;
  const auto found = p_values_.find(ids_of(system));
  if (found == p_values_.end()) return;
  entry.p_value = found->second.at(metric);
  entry.significant = entry.p_value < alpha_;
}

const ScoredSystem* BaselineMarks::baseline_for(const ScoredSystem& system) const {
  const auto found = baselines_.find(system.data_name());
  return found == baselines_.end() ? nullptr : found->second;
}

bool BaselineMarks::is_baseline(const ScoredSystem& system) const {
  const ScoredSystem* baseline = baseline_for(system);
  return baseline != nullptr && ids_of(*baseline) == ids_of(system);
}

}  // namespace lexgrid
