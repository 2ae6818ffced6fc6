#include "results/selection/named_systems.h"

#include <algorithm>
#include <set>

#include <fmt/ranges.h>

#include "core/error.h"
#include "core/suggest.h"
#include "core/text.h"
#include "metrics/oracle.h"
#include "results/selection/selection.h"

namespace lexgrid {

NamedSystem NamedSystem::parse(std::string name, std::string_view text) {
  constexpr std::string_view prefix = "oracle=";
  NamedSystem named{std::move(name)};
  std::vector<std::string> conditions = split_argument(text, ',');
  const auto asks =
      std::ranges::find_if(conditions, [&](const std::string& one) { return trim(one).starts_with(prefix); });
  if (asks != conditions.end()) {
    named.oracle = trim(trim(*asks).substr(prefix.size()));
    if (std::ranges::count(oracles, named.oracle, &Oracle::name) == 0)
      throw Error("{}", unknown_name("oracle", named.oracle, names_of(oracles)));
    conditions.erase(asks);
  }
  named.reference = trim(fmt::to_string(fmt::join(conditions, ",")));
  if (named.name.empty() || named.reference.empty())
    throw Error("a system is a name and its runs, as in Copy=context=copy");
  return named;
}

void keep_named_runs(std::vector<StoredRun>& runs, std::span<const NamedSystem> named) {
  std::set<const StoredRun*> wanted;
  for (const NamedSystem& one : named) {
    const auto found = match_runs(pointers_to(runs), one.reference);
    if (found.empty()) throw Error("no run fits '{}', which '{}' stands for", one.reference, one.name);
    wanted.insert(found.begin(), found.end());
  }
  std::vector<StoredRun> kept;
  for (StoredRun& run : runs) {
    if (wanted.contains(&run)) kept.push_back(std::move(run));
  }
  runs = std::move(kept);
}

std::vector<ScoredSystem> make_named_systems(std::span<const StoredRun> runs, std::span<const NamedSystem> named,
                                             bool over_seeds) {
  std::vector<ScoredSystem> systems;
  for (const NamedSystem& one : named) {
    for (auto& seeds : group_by_system(match_runs(pointers_to(runs), one.reference), over_seeds)) {
      ScoredSystem& system = systems.emplace_back(std::move(seeds), one.oracle);
      if (one.oracle != no_oracle && system.run().origin == Origin::quoted)
        throw Error("'{}' is quoted from a leaderboard, so it has no bounds", one.name);
      system.name = one.name;
      system.group = one.group;
    }
  }
  mark_namesakes(systems);
  return systems;
}

const ScoredSystem* find_system(std::span<const ScoredSystem* const> systems, const std::string& reference) {
  std::vector<const StoredRun*> runs;
  std::vector<const StoredRun*> found;
  for (const ScoredSystem* system : systems) {
    runs.insert(runs.end(), system->runs.begin(), system->runs.end());
    if (system->name == reference) found.insert(found.end(), system->runs.begin(), system->runs.end());
  }
  if (found.empty()) found = match_runs(runs, reference);
  if (found.empty()) return nullptr;
  const auto holds_all = [&](const ScoredSystem* system) {
    return std::ranges::all_of(found, [&](const StoredRun* run) { return std::ranges::count(system->runs, run) > 0; });
  };
  const auto system = std::ranges::find_if(systems, holds_all);
  if (system == systems.end()) throw_ambiguous(reference, found);
  return *system;
}

}  // namespace lexgrid
