#include "results/selection/system.h"

#include <algorithm>
#include <cmath>
#include <functional>
#include <ranges>
#include <set>
#include <unordered_map>

#include <fmt/ranges.h>

#include "core/error.h"
#include "core/text.h"
#include "metrics/resampling.h"
#include "results/selection/selection.h"
#include "results/store/substitution_tasks.h"

namespace lexgrid {
namespace {

/// The same for runs that may be averaged. A superseded run is never one of several, as it may be of other weights.
std::vector<std::string> identity_without_seeds(const StoredRun& run) {
  if (run.origin != Origin::grid || !run.latest) return {run.id, run.name, run.data_name};
  std::vector<std::string> identity{run.labels.experiment, run.data_name, run.labels.stand_ins};
  for (const Field& field : method_fields()) identity.push_back(label_of(run, field, seed_fields()));
  return identity;
}

/// Removes each set whose runs are all in a larger one, or an earlier one, of another experiment.
void drop_shared(std::vector<std::vector<const StoredRun*>>& sets) {
  using Set = std::vector<const StoredRun*>;
  std::vector<Set*> by_size;
  by_size.reserve(sets.size());
  for (Set& set : sets) by_size.push_back(&set);
  std::ranges::stable_sort(by_size, std::ranges::greater(), [](const Set* set) { return set->size(); });
  std::unordered_multimap<std::string, const Set*> kept;
  for (Set* set : by_size) {
    if (set->front()->origin == Origin::quoted) continue;
    const auto covers = [&](const auto& holder) {
      const Set& other = *holder.second;
      return other.front()->labels.experiment != set->front()->labels.experiment &&
             std::ranges::all_of(
                 *set, [&](const StoredRun* run) { return std::ranges::count(other, run->id, &StoredRun::id) > 0; });
    };
    if (const auto [first, end] = kept.equal_range(set->front()->id); std::any_of(first, end, covers)) set->clear();
    for (const StoredRun* run : *set) kept.emplace(run->id, set);
  }
  std::erase(sets, Set());
}

std::vector<double> quoted_scores(const StoredRun& run, std::span<const Metric> metrics) {
  std::vector<double> scores;
  for (const Metric& metric : metrics) {
    const auto found = run.quoted_scores.find(metric.name);
    scores.push_back(found == run.quoted_scores.end() ? NAN : found->second);
  }
  return scores;
}

/// Marks the scores of a task that the run did not do.
Caveats task_caveats(const StoredRun& run, std::span<const Metric> metrics) {
  if (std::ranges::count(run.tags, proposals_only_tag) > 0 && std::ranges::any_of(metrics, scores_ranking)) {
    return {{"no ranking", "It does not rank the given candidates, so its GAP is that of its own words.",
             "GAP of its own words, not of the given candidates."}};
  }
  if (std::ranges::count(run.tags, ranking_only_tag) > 0 && !std::ranges::all_of(metrics, scores_ranking)) {
    return {{"ranking only", "It only ranks the given candidates, which hold the gold, so GAP alone is a result.",
             "Ranks the given candidates: GAP alone is a result."}};
  }
  return {};
}

void for_each_seed_and_metric(const RunReader& reader, const ScoredSystem& system, std::span<const Metric> metrics,
                              const std::function<void(std::span<const Judgement>, std::size_t metric)>& visit) {
  for (const StoredRun* run : system.runs) {
    const std::vector<Judgement> judgements = reader.judgements(*run, system.oracle);
    for (std::size_t metric = 0; metric < metrics.size(); ++metric) {
      metrics[metric].require_defined_by(run->rule, run->labels.dataset);
      visit(judgements, metric);
    }
  }
}

}  // namespace

ScoredSystem::ScoredSystem(std::vector<const StoredRun*> seeded_runs, std::string oracle_name)
    : runs(std::move(seeded_runs)), oracle(std::move(oracle_name)) {
  const std::size_t seeds = runs.size();
  const auto has_failed = [](const StoredRun* one) { return one->error.has_value(); };
  if (!std::ranges::all_of(runs, has_failed) && std::erase_if(runs, has_failed) > 0) {
    caveats.push_back({"failed", fmt::format("{} of {} seeds failed, and are left out.", seeds - runs.size(), seeds)});
  }
  for (const StoredRun* one : runs) add_caveats(caveats, caveats_of(*one));
  if (oracle != no_oracle) caveats.push_back(bound_caveat(oracle));
  if (runs.size() > 1 && !run().error) {
    caveats.push_back({"mean", fmt::format("The mean over {} seeds; ± is their standard deviation.", runs.size()),
                       fmt::format("Mean ± standard deviation over {} seeds.", runs.size())});
  }
}

void ScoredSystem::set_scores(std::span<const std::vector<double>> seeds) {
  scores.clear();
  spreads.clear();
  for (std::size_t metric = 0; metric < seeds.front().size(); ++metric) {
    std::vector<double> values;
    for (const std::vector<double>& own : seeds) values.push_back(own.at(metric));
    // Equal scores must not lose their last digit to a sum and a division.
    const bool are_equal = std::ranges::min(values) == std::ranges::max(values);
    scores.push_back(are_equal ? values.front() : mean_of(values));
    if (values.size() > 1) spreads.push_back(standard_deviation(values));
  }
}

double ScoredSystem::floored(std::size_t metric) const {
  return floor_score(scores.at(metric) + (is_inexact() ? score_rounding : 0));
}

bool ScoredSystem::can_be_resampled() const {
  return !scores.empty() && run().origin != Origin::quoted && !parts_overlap &&
         std::ranges::none_of(runs, &StoredRun::has_scores_only);
}

bool differ_in_seeds_alone(std::span<const StoredRun* const> runs) {
  const auto identity = identity_without_seeds(*runs.front());
  return std::ranges::all_of(runs, [&](const StoredRun* run) { return identity_without_seeds(*run) == identity; });
}

std::vector<std::vector<const StoredRun*>> group_by_system(std::span<const StoredRun* const> runs, bool over_seeds) {
  std::vector<std::vector<const StoredRun*>> sets;
  std::map<std::vector<std::string>, std::size_t> places;
  for (const StoredRun* run : runs) {
    const std::size_t place =
        over_seeds ? places.try_emplace(identity_without_seeds(*run), sets.size()).first->second : sets.size();
    if (place == sets.size()) sets.emplace_back();
    sets[place].push_back(run);
  }
  return sets;
}

std::vector<ScoredSystem> make_systems(std::span<const StoredRun> runs, bool over_seeds, bool by_experiment) {
  auto sets = group_by_system(pointers_to(runs), over_seeds);
  if (!by_experiment) drop_shared(sets);
  std::vector<ScoredSystem> systems(sets.begin(), sets.end());
  mark_namesakes(systems);
  return systems;
}

void mark_namesakes(std::span<ScoredSystem> systems) {
  // Within an experiment a name has one digest, so one configuration is read for many runs.
  std::map<std::array<std::string, 3>, std::map<std::string, std::string>> read;
  std::map<std::string, std::set<std::string>> digests_by_name;
  std::vector<std::map<std::string, std::string>> of_system;
  for (const ScoredSystem& system : systems) {
    const StoredRun& run = system.run();
    const bool counts = run.origin == Origin::grid && run.latest && !run.error;
    const auto [place, is_new] = read.try_emplace(
        {counts ? run.labels.experiment : "", counts ? run.labels.model : "", counts ? run.labels.stand_ins : ""});
    if (is_new && counts) place->second = run.model_digests();
    auto& digests = of_system.emplace_back(place->second);
    if (counts) digests.merge(feature_digests(run.settings));
    for (const auto& [name, digest] : digests) digests_by_name[name].insert(digest);
  }
  for (std::size_t i = 0; i < systems.size(); ++i) {
    for (const auto& [name, digest] : of_system[i]) {
      if (digests_by_name.at(name).size() == 1) continue;
      add_caveats(systems[i].caveats,
                  {{"namesake",
                    fmt::format("Here {} has the digest {}; other runs give that name to something else.", name,
                                digest.substr(0, 8)),
                    "One name stands for different things in these runs."}});
    }
  }
}

void score_systems(const RunReader& reader, std::span<ScoredSystem> systems, std::span<const Metric> metrics) {
  std::vector<ScoreRequest> requests;
  for (const ScoredSystem& system : systems) {
    for (const StoredRun* run : system.runs) requests.push_back({run, system.oracle});
  }
  const auto scores = reader.scores(requests, metrics);
  std::span rest(scores);
  for (ScoredSystem& system : systems) {
    system.set_scores(rest.first(system.runs.size()));
    rest = rest.subspan(system.runs.size());
    add_caveats(system.caveats, task_caveats(system.run(), metrics));
    if (system.run().origin == Origin::quoted) system.scores = quoted_scores(system.run(), metrics);
    if (system.scores.empty() && !system.run().error && !system.run().has_scores_only()) {
      add_caveats(system.caveats, {{"no gold", "The dataset has no gold to score against."}});
    }
  }
}

std::vector<std::vector<Tally>> instance_tallies(const RunReader& reader, const ScoredSystem& system,
                                                 std::span<const Metric> metrics) {
  std::vector tallies(metrics.size(), std::vector<Tally>(system.run().instances));
  for_each_seed_and_metric(reader, system, metrics, [&](std::span<const Judgement> judgements, std::size_t metric) {
    for (std::size_t i = 0; i < judgements.size(); ++i)
      tallies[metric].at(i) += Tally::of(metrics[metric], judgements[i]);
  });
  const auto seeds = static_cast<double>(system.runs.size());
  for (Tally& tally : tallies | std::views::join) tally = {tally.sum / seeds, tally.weight / seeds};
  return tallies;
}

InstanceScores instance_scores(const RunReader& reader, const ScoredSystem& system, std::span<const Metric> metrics) {
  const std::vector zeros(metrics.size(), std::vector<double>(system.run().instances));
  InstanceScores scores{zeros, zeros};
  for_each_seed_and_metric(reader, system, metrics, [&](std::span<const Judgement> judgements, std::size_t metric) {
    const std::vector<double> linearised = linearised_scores(metrics[metric], judgements);
    for (std::size_t i = 0; i < judgements.size(); ++i) {
      scores.own[metric].at(i) += metrics[metric].score(judgements[i]);
      scores.linearised[metric].at(i) += linearised[i];
    }
  });
  for (auto* series : {&scores.own, &scores.linearised}) {
    for (double& score : *series | std::views::join) score /= static_cast<double>(system.runs.size());
  }
  return scores;
}

void keep_top(std::vector<ScoredSystem>& systems, std::size_t count, const std::string& metric) {
  std::map<std::pair<std::string, std::string>, std::vector<ScoredSystem*>> rivals;
  for (ScoredSystem& system : systems) {
    if (system.scores.empty() || system.run().origin == Origin::quoted) continue;
    rivals[{system.run().data_name, system.oracle}].push_back(&system);
  }
  for (auto& [data, all] : rivals) {
    if (all.size() <= count) continue;
    std::ranges::stable_sort(all, std::ranges::greater(),
                             [](const ScoredSystem* system) { return system->scores.front(); });
    for (ScoredSystem* kept : std::span(all).first(count))
      kept->caveats.push_back(chosen_caveat(count, all.size(), metric));
    for (ScoredSystem* dropped : std::span(all).subspan(count)) dropped->runs.clear();
  }
  std::erase_if(systems, [](const ScoredSystem& system) { return system.runs.empty(); });
}

void require_same_data(std::span<const ScoredSystem> systems) {
  std::set<std::string> names;
  for (const ScoredSystem& system : systems) names.insert(system.run().data_name);
  if (names.size() > 1) {
    const bool has_imported = std::ranges::any_of(
        systems, [](const ScoredSystem& system) { return system.run().origin == Origin::imported; });
    throw Error("these runs are on different data, so they cannot be compared: {}. Choose one with --dataset{}",
                fmt::join(names, "; "),
                has_imported ? ", or score an imported run on part of its rows with --cut" : "");
  }
}

void require_scores(std::span<const ScoredSystem> systems) {
  for (const ScoredSystem& system : systems) {
    const StoredRun& run = system.run();
    if (run.error) throw Error("run {} failed, so it has no scores: {}", run.id, *run.error);
    require_instances(run);
    if (system.scores.empty()) throw Error("run {} has no scores, since {} has no gold", run.id, run.data_name);
  }
}

}  // namespace lexgrid
