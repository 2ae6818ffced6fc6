#include "results/statistics/choice.h"

#include <algorithm>
#include <deque>
#include <numeric>
#include <ranges>
#include <set>

#include <fmt/ranges.h>

#include "core/error.h"
#include "core/overlap.h"
#include "core/shuffle.h"
#include "core/text.h"
#include "results/selection/system_labels.h"
#include "results/statistics/importance.h"

namespace lexgrid {
namespace {

/// The same for one choice on any dataset.
std::string identity_of(const ScoredSystem& system) {
  const StoredRun& run = system.run();
  std::string identity = (run.origin == Origin::grid ? "" : run.name) + '\n' + run.labels.stand_ins;
  for (const Field& field : method_fields()) identity += '\n' + label_of(run, field, seed_fields());
  return identity;
}

/// The scored systems of one dataset.
struct Trials {
  std::vector<ScoredSystem> systems;
  std::vector<std::string> labels;
  std::size_t failed = 0;

  Trials(const RunReader& reader, std::span<const StoredRun> runs, const ChoiceSpec& spec)
      : systems(make_systems(runs, true)) {
    require_same_data(systems);
    std::vector<Metric> metrics = spec.metrics;
    metrics.push_back(spec.by);
    score_systems(reader, systems, metrics);
    if (std::ranges::none_of(systems, &ScoredSystem::is_testable)) require_scores(systems);
    failed = std::erase_if(systems, [](const ScoredSystem& system) { return !system.is_testable(); });
    // Ties go to the first, which must not depend on the order in which the runs were made.
    std::multimap<std::string, ScoredSystem> ordered;
    for (ScoredSystem& system : systems) ordered.emplace(identity_of(system), system);
    std::ranges::move(ordered | std::views::values, systems.begin());
    labels = system_labels(systems, spec.style.names);
  }

  std::vector<double> scores() const {
    std::vector<double> all(systems.size());
    std::ranges::transform(systems, all.begin(), [](const ScoredSystem& system) { return system.scores.back(); });
    return all;
  }
};

std::size_t place_of_best(std::span<const double> scores) {
  const double highest = std::ranges::max(scores);
  return static_cast<std::size_t>(
      std::ranges::find_if(scores, [&](double score) { return score >= highest - score_rounding; }) - scores.begin());
}

double mean_where(std::span<const Tally> tallies, const std::function<bool(std::size_t)>& taken) {
  Tally kept;
  for (std::size_t i = 0; i < tallies.size(); ++i) {
    if (taken(i)) kept += tallies[i];
  }
  return kept.mean();
}

/// The same choice among the runs on other data: that of the same experiment, or else one of the same models.
const ScoredSystem* counterpart(const ScoredSystem& chosen, std::span<const ScoredSystem> others) {
  const ScoredSystem* found = nullptr;
  const std::string identity = identity_of(chosen);
  for (const ScoredSystem& other : others) {
    if (identity_of(other) != identity) continue;
    if (other.run().labels.experiment == chosen.run().labels.experiment) return &other;
    // Each dataset may have its own file of lists.
    if (chosen.run().settings.source != SourceKind::lists &&
        other.run().model_digests() != chosen.run().model_digests())
      continue;
    if (found != nullptr) throw Error("several experiments have the chosen settings; name one with --experiment");
    found = &other;
  }
  return found;
}

Sheet empty_sheet(const Trials& trials, const std::string& method, const ChoiceSpec& spec) {
  Sheet sheet{"Held out: " + describe_data(trials.systems.front().run()),
              describe_shared(trials.systems, {}, seed_fields(), spec.style.names),
              {{spec.style.names.heading("chosen")}, {spec.style.names.heading("settings")}}};
  std::ranges::move(spec.style.columns(spec.metrics), std::back_inserter(sheet.columns));
  sheet.notes = {method, spec.style.legend(sheet.columns)};
  const StoredRun& run = trials.systems.front().run();
  sheet.print = {spec.style.names.of(run.data_name),
                 {fmt::format("Held-out scores on {}.", cite_data(run, spec.style.names)), method, sheet.notes.back()}};
  sheet.signature = spec.style.signature(trials.systems);
  return sheet;
}

SheetRow row_of(const std::string& name, const Trials& trials, std::size_t place, const ChoiceSpec& spec) {
  const ScoredSystem& system = trials.systems[place];
  SheetRow row{{{name}, {trials.labels[place]}}, "", system.caveats};
  for (std::size_t metric = 0; metric < spec.metrics.size(); ++metric)
    row.entries.push_back(spec.style.entry(system, metric));
  for (const StoredRun* run : system.runs) row.runs.push_back(run->id);
  return row;
}

void add_best_on_test(const Trials& trials, const ChoiceSpec& spec, Sheet& sheet) {
  if (trials.systems.size() < 2) return;
  sheet.rows.push_back(row_of("best on test", trials, place_of_best(trials.scores()), spec));
  add_caveats(sheet.rows.back().caveats, {chosen_caveat(1, trials.systems.size(), spec.by.name)});
}

std::string among(const Trials& trials, const ChoiceSpec& spec) {
  // The runs of several seeds are one setting, which then wins by itself.
  if (trials.systems.size() < 2 && trials.systems.front().runs.size() < 2)
    throw Error("there is nothing to choose between: {} has one finished setting",
                trials.systems.front().run().data_name);
  return fmt::format("by {} among {}{}", spec.by.name, counted(trials.systems.size(), "setting"),
                     trials.failed == 0 ? "" : fmt::format(" ({} more failed)", trials.failed));
}

std::vector<std::size_t> folds_by_sentence(std::vector<Instance> instances, std::size_t folds, std::uint64_t seed) {
  for (Instance& instance : instances) instance.sentence = SentenceSet::essence_of(instance.sentence);
  std::vector<std::size_t> assigned = sentence_clusters(instances);
  std::vector<std::size_t> order(std::ranges::max(assigned) + 1);
  if (order.size() < folds) throw Error("{} folds need as many sentences, and there are {}", folds, order.size());
  std::iota(order.begin(), order.end(), 0);
  seeded_shuffle(order, seed);
  for (std::size_t& cluster : assigned) cluster = order[cluster] % folds;
  return assigned;
}

SheetRow row_of_means(const std::string& name, const std::string& label, std::span<const std::vector<Tally>> series,
                      const std::function<bool(std::size_t)>& taken, const Style& style) {
  SheetRow row{{{name}, {label}}};
  for (const auto& values : series) row.entries.push_back({style.score(mean_where(values, taken))});
  return row;
}

/// A ranker that has learnt the test rows could be chosen for having learnt them. Returns whether all of the rankers'
/// training rows are on record.
bool require_untrained_on(const SentenceSet& tested, const RunReader& reader, std::span<const StoredRun> development) {
  std::set<std::string> checked;
  for (const StoredRun& run : development) {
    const auto digest = run.error ? std::nullopt : run.training_rows();
    if (!digest || !checked.insert(*digest).second) continue;
    std::vector<Instance> leaked = reader.instances(*digest);
    std::erase_if(leaked, [&](const Instance& instance) { return !tested.has(instance); });
    if (leaked.empty()) continue;
    throw Error(
        "run {} on {} was trained on {} of the test data, or could show them as worked examples, such as '{}' in "
        "\"{}\"; name the test set "
        "under its ranker's 'held_out', or for examples put it in the same grid, and run again",
        run.id, run.data_name, counted(leaked.size(), "row"), leaked.front().target,
        abbreviate(leaked.front().sentence));
  }
  return !checked.contains("");
}

std::vector<Sheet> with_importance(std::vector<Sheet> sheets, const Trials& trials, std::span<const double> scores,
                                   const ChoiceSpec& spec) {
  Sheet importance = importance_sheet(trials.systems, scores, spec.by, spec.style);
  // A paper's table has the held-out scores alone.
  if (!importance.rows.empty() && !spec.style.for_print) sheets.push_back(std::move(importance));
  return sheets;
}

}  // namespace

std::vector<Sheet> choose_on_development(const RunReader& reader, std::span<const StoredRun> development,
                                         std::span<const StoredRun> test, const ChoiceSpec& spec) {
  const Trials trials(reader, development, spec);
  const std::string& name = trials.systems.front().run().data_name;
  std::map<std::string, std::vector<StoredRun>> test_sets;
  for (const StoredRun& run : test) test_sets[run.data_name].push_back(run);
  std::deque<Trials> tests;
  SentenceSet tested;
  for (const auto& [data, runs] : test_sets)
    tested.add(reader.dataset(tests.emplace_back(reader, runs, spec).systems.front().run()).instances);

  const bool is_checked = require_untrained_on(tested, reader, development);
  const std::vector<Instance> instances = reader.dataset(trials.systems.front().run()).instances;
  std::vector<char> kept(instances.size());
  std::ranges::transform(instances, kept.begin(), [&](const Instance& instance) { return !tested.has(instance); });
  const auto shared = static_cast<std::size_t>(std::ranges::count(kept, 0));
  if (shared == instances.size())
    throw Error("every sentence of {} is in the test data, so nothing would be held out", name);
  std::vector<double> scores;
  scores.reserve(trials.systems.size());
  for (const ScoredSystem& system : trials.systems)
    scores.push_back(mean_where(instance_tallies(reader, system, {&spec.by, 1}).front(),
                                [&](std::size_t i) { return kept[i] != 0; }));
  const std::size_t best = place_of_best(scores);
  const auto ties = std::ranges::count_if(scores, [&](double score) { return score >= scores[best] - score_rounding; });
  const std::string method = fmt::format(
      "Chosen on {} {}, where it scores {}.{}{}", name, among(trials, spec), spec.style.score(scores[best]),
      ties > 1 ? fmt::format(" It is the first of {} that tie.", ties) : "",
      shared > 0 ? fmt::format(" Left out of the choice for sharing a test sentence: {}.", counted(shared, "row"))
                 : "");

  std::vector<Sheet> sheets;
  for (const Trials& held_out : tests) {
    const ScoredSystem* found = counterpart(trials.systems[best], held_out.systems);
    if (found == nullptr) {
      throw Error(
          "the best on {} is {}, which has no finished run on {}; run it there, or name the test set with --dataset",
          name, trials.labels[best], held_out.systems.front().run().data_name);
    }
    Sheet& sheet = sheets.emplace_back(empty_sheet(held_out, method, spec));
    sheet.rows.push_back(
        row_of("on " + name, held_out, static_cast<std::size_t>(found - held_out.systems.data()), spec));
    if (held_out.systems.size() == 1) sheet.rows.back().entries[1].text = trials.labels[best];
    if (!is_checked) {
      add_caveats(sheet.rows.back().caveats,
                  {{"chosen on test",
                    "The rankers' training rows are not on record, and may hold test rows; run them again to check.",
                    "Its training rows may hold test rows."}});
    }
    add_best_on_test(held_out, spec, sheet);
  }
  return with_importance(std::move(sheets), trials, scores, spec);
}

std::vector<Sheet> choose_by_folds(const RunReader& reader, std::span<const StoredRun> runs, std::size_t folds,
                                   std::uint64_t seed, const ChoiceSpec& spec) {
  const Trials trials(reader, runs, spec);
  Sheet sheet = empty_sheet(
      trials,
      fmt::format("Each of {} folds of whole sentences (seed {}) is scored with what is best on the others, {}.", folds,
                  seed, among(trials, spec)),
      spec);
  const auto fold_of = folds_by_sentence(reader.dataset(trials.systems.front().run()).instances, folds, seed);
  // For each fold, each system's score on the others.
  std::vector on_others(folds, std::vector<double>(trials.systems.size()));
  for (std::size_t place = 0; place < trials.systems.size(); ++place) {
    const std::vector<Tally> tallies = instance_tallies(reader, trials.systems[place], {&spec.by, 1}).front();
    std::vector<Tally> own(folds);
    for (std::size_t i = 0; i < tallies.size(); ++i) own[fold_of[i]] += tallies[i];
    for (std::size_t fold = 0; fold < folds; ++fold)
      on_others[fold][place] = mean_where(own, [&](std::size_t other) { return other != fold; });
  }

  std::vector held_out(spec.metrics.size(), std::vector<Tally>(fold_of.size()));
  Caveats caveats;
  for (std::size_t fold = 0; fold < folds; ++fold) {
    const std::size_t best = place_of_best(on_others[fold]);
    const auto series = instance_tallies(reader, trials.systems[best], spec.metrics);
    const auto in_fold = [&](std::size_t i) { return fold_of[i] == fold; };
    for (std::size_t metric = 0; metric < series.size(); ++metric) {
      for (std::size_t i = 0; i < fold_of.size(); ++i) held_out[metric][i] += in_fold(i) ? series[metric][i] : Tally();
    }
    sheet.rows.push_back(
        row_of_means(fmt::format("for fold {}", fold + 1), trials.labels[best], series, in_fold, spec.style));
    add_caveats(caveats, sheet.rows.back().caveats = trials.systems[best].caveats);
  }
  sheet.rows.push_back(
      row_of_means("all folds", "each fold's own", held_out, [](std::size_t /*i*/) { return true; }, spec.style));
  sheet.rows.back().caveats = caveats;
  add_best_on_test(trials, spec, sheet);
  return with_importance({sheet}, trials, trials.scores(), spec);
}

}  // namespace lexgrid
