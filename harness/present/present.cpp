#include "harness/present/present.h"

#include <algorithm>
#include <set>

#include "core/error.h"
#include "harness/plan/provenance.h"
#include "harness/present/facets.h"
#include "results/report/report.h"
#include "results/statistics/choice.h"
#include "results/tables/comparison.h"
#include "results/tables/score_table.h"

namespace lexgrid {
namespace {

/// A run that is named may be a superseded one.
std::vector<StoredRun> runs_to_choose_from(const Presentation& presentation, const RunReader& reader) {
  Selection selection = presentation.selection;
  selection.superseded_too |= !presentation.runs.empty();
  return select_runs(reader, selection);
}

bool shares_a_run(const ScoredSystem& first, const ScoredSystem& second) {
  return std::ranges::find_first_of(first.runs, second.runs, {}, &StoredRun::id, &StoredRun::id) != first.runs.end();
}

void add_the_others(const Presentation& presentation, std::span<const StoredRun> runs,
                    std::vector<ScoredSystem>& systems) {
  // A run under two labels would raise the correction of every test.
  std::set<std::string> taken;
  for (const ScoredSystem& other :
       make_systems(runs, presentation.spec.over_seeds || systems.front().runs.size() > 1)) {
    const StoredRun& run = other.run();
    if (run.dataset_digest != systems.front().run().dataset_digest || shares_a_run(other, systems.front())) continue;
    if ((run.latest || presentation.selection.superseded_too) && taken.insert(run.id).second)
      systems.emplace_back(other.runs);
  }
  if (std::ranges::all_of(std::span(systems).subspan(1),
                          [](const ScoredSystem& other) { return other.run().error.has_value(); }))
    throw Error("no other run on {} has finished, so there is nothing to compare", systems.front().run().data_name);
}

/// A comparison that names its baseline alone takes all the others on the same data.
std::vector<ScoredSystem> named_systems(const Presentation& presentation, std::span<const StoredRun> runs) {
  const auto means = presentation.spec.over_seeds ? make_systems(runs, true) : std::vector<ScoredSystem>();
  std::vector<ScoredSystem> systems;
  for (const std::string& reference : presentation.runs) {
    ScoredSystem system(find_seeded_runs(runs, reference));
    if (presentation.spec.over_seeds) {
      system = ScoredSystem(
          std::ranges::find_if(means, [&](const ScoredSystem& mean) { return shares_a_run(mean, system); })->runs);
    }
    if (std::ranges::any_of(systems, [&](const ScoredSystem& other) { return shares_a_run(system, other); })) {
      throw Error("'{}' names a run for the second time", reference);
    }
    systems.push_back(std::move(system));
  }
  if (presentation.kind == Presentation::comparison && systems.size() == 1) add_the_others(presentation, runs, systems);
  for (const ScoredSystem& system : systems) {
    if (!presentation.selection.superseded_too) require_current(system.runs, presentation.selection);
  }
  mark_namesakes(systems);
  return systems;
}

std::vector<StoredRun> named_runs_of(const Presentation& presentation, std::span<const StoredRun> runs) {
  std::vector<StoredRun> named;
  for (const ScoredSystem& system : named_systems(presentation, runs)) {
    for (const StoredRun* run : system.runs) named.push_back(*run);
  }
  return named;
}

/// A presentation that is ready to be made, with its runs.
struct Prepared {
  Prepared(const Presentation& presentation, const RunReader& reader)
      : made(with_records(completed(presentation))), runs(runs_to_choose_from(made, reader)) {
    if (made.kind == Presentation::plot && !made.spec.systems.empty()) keep_named_runs(runs, made.spec.systems);
    // These two may hold several datasets, and settle each by itself.
    if (made.kind != Presentation::table && made.kind != Presentation::report)
      made.spec = for_runs(made.spec, made.runs.empty() ? runs : named_runs_of(made, runs));
    if (made.kind == Presentation::plot || made.kind == Presentation::report || made.spec.style.for_print)
      made.spec.style.names.short_names =
          std::make_shared<ShortNames>(made.runs.empty() ? runs : named_runs_of(made, runs), made.name_numbers);
  }

  Presentation made;
  std::vector<StoredRun> runs;
};

std::vector<Sheet> breakdowns(const Presentation& presentation, const RunReader& reader,
                              std::span<ScoredSystem> systems, Reporter& reporter) {
  score_systems(reader, systems, presentation.spec.metrics);
  require_scores(systems);
  require_same_data(systems);
  const Dataset dataset = reader.dataset(systems.front().run());
  const auto facet_named = [&](const std::string& name) {
    if (name == "frequency") return frequency_facet(dataset, presentation.frequencies, reporter);
    if (name == "pos") return part_of_speech_facet(dataset, presentation.dictionary, reporter);
    return name == "pieces" ? pieces_facet(reader, systems) : agreement_facet(dataset);
  };
  std::vector<Sheet> sheets;
  for (const std::string& name : presentation.facets.empty() ? facet_names() : presentation.facets) {
    try {
      sheets.push_back(break_down(reader, systems, facet_named(name), presentation.spec));
    } catch (const Error& error) {
      if (!presentation.facets.empty()) throw;
      reporter.warn(fmt::format("there is no breakdown by {}: {}", name, error.what()));
    }
  }
  return sheets;
}

Leaderboards leaderboards_for(const Presentation& presentation, std::span<const StoredRun> runs,
                              const RunReader& reader, Reporter& reporter) {
  if (!presentation.spec.ranks) return {};
  Leaderboards boards = load_leaderboards(reader, runs, presentation.extended_leaderboard, reporter);
  if (boards.empty())
    throw Error("none of these runs is on a whole test set of TSAR-2022 or MLSP 2024, so no leaderboard applies");
  return boards;
}

/// The runs on the development set, whatever datasets the presentation selects.
std::vector<StoredRun> development_runs(const Presentation& presentation, const RunReader& reader) {
  Selection selection = presentation.selection;
  std::erase_if(selection.conditions, [&](const Condition& other) { return other.field.label == "dataset"; });
  selection.add({{"dataset"}, {presentation.method.development}});
  return select_runs(reader, selection);
}

std::vector<Sheet> choices(const Presentation& presentation, std::vector<StoredRun> runs, const RunReader& reader) {
  const auto& [development, folds, seed, by] = presentation.method;
  const Metric deciding =
      by.empty() ? default_metrics(shared_rule(runs), MetricUse::headline).front() : parse_metric(by);
  const ChoiceSpec spec{deciding, presentation.spec.metrics, presentation.spec.style};
  if (folds > 0) return choose_by_folds(reader, runs, folds, seed, spec);
  const std::vector<StoredRun> trials = development_runs(presentation, reader);
  const Condition is_development{{"dataset"}, {development}};
  std::erase_if(runs, [&](const StoredRun& run) { return is_development.holds_for(run); });
  if (runs.empty()) throw Error("all these runs are on {}; add the test set to the grid, or use --folds", development);
  return choose_on_development(reader, trials, runs, spec);
}

std::vector<Sheet> sheets_of(const Presentation& made, std::vector<StoredRun> runs, const RunReader& reader,
                             Reporter& reporter) {
  if (made.kind == Presentation::table) {
    const Leaderboards boards = leaderboards_for(made, runs, reader, reporter);
    return score_tables(reader, std::move(runs), made.spec, boards);
  }
  if (made.kind == Presentation::choice) return choices(made, std::move(runs), reader);
  std::vector<ScoredSystem> systems = named_systems(made, runs);
  if (made.kind == Presentation::comparison) return {compare_systems(reader, systems, made.spec)};
  return breakdowns(made, reader, systems, reporter);
}

}  // namespace

Presentation with_records(Presentation presentation) {
  presentation.spec.style.version = program_version();
  presentation.spec.style.names.looked_up = std::make_shared<std::set<std::string>>();
  return presentation;
}

void check_labels(const Presentation& made, Reporter& reporter) {
  for (const auto& [text, message] : made.spec.style.names.unmatched()) {
    if (made.typed_labels.contains(text)) throw Error("--label: {}", message);
    reporter.warn(fmt::format("in '{}', {}", made.name, message));
  }
}

std::vector<Sheet> make_sheets(const Presentation& presentation, const RunReader& reader, Reporter& reporter) {
  Prepared prepared(presentation, reader);
  std::vector<Sheet> sheets = sheets_of(prepared.made, std::move(prepared.runs), reader, reporter);
  const auto& short_names = prepared.made.spec.style.names.short_names;
  if (short_names && !sheets.empty()) {
    std::ranges::copy(short_names->legend(to_text(sheets)), std::back_inserter(sheets.back().print.legend));
    for (Sheet& sheet : sheets) sheet.print.numbered_names = short_names->numbered_names();
  }
  check_labels(prepared.made, reporter);
  return sheets;
}

Canvas make_figure(const Presentation& presentation, const RunReader& reader, Reporter& reporter) {
  const Prepared prepared(presentation, reader);
  const Presentation& made = prepared.made;
  Canvas canvas = made.plot_kind->draw(
      {reader, prepared.runs, made.spec, made.figure.with_preset(made.placing.two_column), made.parameter});
  for (const std::string& sentence : made.spec.style.names.short_names->legend(canvas.texts()))
    canvas.explain(sentence);
  check_labels(made, reporter);
  return canvas;
}

std::string make_page(const Presentation& presentation, const RunReader& reader, Reporter& reporter,
                      GatedGold gated_gold) {
  const auto [made, runs] = Prepared(presentation, reader);
  std::string page = make_report(reader, runs, made.spec, leaderboards_for(made, runs, reader, reporter), gated_gold);
  check_labels(made, reporter);
  return page;
}

std::vector<StoredRun> runs_behind(const Presentation& presentation, const RunReader& reader) {
  const Presentation made = completed(presentation);
  std::vector<StoredRun> runs = runs_to_choose_from(made, reader);
  if (!made.runs.empty()) runs = named_runs_of(made, runs);
  if (!made.method.development.empty()) std::ranges::move(development_runs(made, reader), std::back_inserter(runs));
  for (StoredRun& run : runs) {
    if (run.cut_to) run = reader.run(run.key);
  }
  return runs;
}

std::string plain_tables(const RunReader& reader, const std::vector<StoredRun>& runs,
                         const std::vector<Metric>& metrics, const std::vector<std::string>& bounds) {
  return to_text(
      score_tables(reader, runs, {.metrics = metrics, .oracles = bounds, .style = {.version = program_version()}}));
}

}  // namespace lexgrid
