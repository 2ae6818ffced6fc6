#include "harness/present/present.h"

#include <algorithm>
#include <set>

#include "core/error.h"
#include "harness/plan/provenance.h"
#include "harness/present/facets.h"
#include "results/report/report.h"
#include "results/tables/comparison.h"
#include "results/tables/score_table.h"

namespace lexgrid {
namespace {

Presentation ready(const Presentation& presentation) {
  Presentation made = completed(presentation);
  made.spec.style.version = program_version();
  made.spec.style.names.looked_up = std::make_shared<std::set<std::string>>();
  return made;
}

/// Call it once the presentation has been made.
void warn_of_unmatched_labels(const Presentation& made, Reporter& reporter) {
  for (const std::string& message : made.spec.style.names.unmatched())
    reporter.warn(made.name.empty() ? message : fmt::format("in '{}', {}", made.name, message));
}

/// A run that is named may be a superseded one.
std::vector<StoredRun> runs_to_choose_from(const Presentation& presentation, const RunReader& reader) {
  Selection selection = presentation.selection;
  selection.superseded_too |= !presentation.runs.empty();
  return select_runs(reader, selection);
}

bool shares_a_run(const System& first, const System& second) {
  return std::ranges::find_first_of(first.runs, second.runs, {}, &StoredRun::id, &StoredRun::id) != first.runs.end();
}

void add_the_others(const Presentation& presentation, std::span<const StoredRun> runs, std::vector<System>& systems) {
  // A run under two labels would raise the correction of every test.
  std::set<std::string> taken;
  for (const System& other : make_systems(runs, presentation.spec.over_seeds || systems.front().runs.size() > 1)) {
    const StoredRun& run = other.run();
    if (run.dataset_digest != systems.front().run().dataset_digest || shares_a_run(other, systems.front())) continue;
    if ((run.latest || presentation.selection.superseded_too) && taken.insert(run.id).second)
      systems.emplace_back(other.runs);
  }
  if (std::ranges::all_of(std::span(systems).subspan(1),
                          [](const System& other) { return other.run().error.has_value(); }))
    throw Error("no other run on {} has finished, so there is nothing to compare", systems.front().run().data_name);
}

/// A comparison that names its baseline alone takes all the others on the same data.
std::vector<System> named_systems(const Presentation& presentation, std::span<const StoredRun> runs) {
  const auto means = presentation.spec.over_seeds ? make_systems(runs, true) : std::vector<System>();
  std::vector<System> systems;
  for (const std::string& reference : presentation.runs) {
    System system(find_seeded_runs(runs, reference));
    if (presentation.spec.over_seeds) {
      system =
          System(std::ranges::find_if(means, [&](const System& mean) { return shares_a_run(mean, system); })->runs);
    }
    if (std::ranges::any_of(systems, [&](const System& other) { return shares_a_run(system, other); })) {
      throw Error("'{}' names a run for the second time", reference);
    }
    systems.push_back(std::move(system));
  }
  if (presentation.kind == Presentation::comparison && systems.size() == 1) add_the_others(presentation, runs, systems);
  for (const System& system : systems) {
    if (!presentation.selection.superseded_too) require_current(system.runs, presentation.selection);
  }
  mark_namesakes(systems);
  return systems;
}

std::vector<Sheet> breakdowns(const Presentation& presentation, const RunReader& reader, std::span<System> systems,
                              Reporter& reporter) {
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

Leaderboards leaderboards_for(const Presentation& presentation, std::span<const StoredRun> runs, Reporter& reporter) {
  if (!presentation.spec.ranks) return {};
  Leaderboards boards = load_leaderboards(runs, presentation.extended_leaderboard, reporter);
  if (boards.empty()) throw Error("none of these runs is on a whole TSAR-2022 test set, so no leaderboard applies");
  return boards;
}

std::vector<Sheet> sheets_of(const Presentation& made, const RunReader& reader, Reporter& reporter) {
  std::vector<StoredRun> runs = runs_to_choose_from(made, reader);
  if (made.kind == Presentation::table) {
    const Leaderboards boards = leaderboards_for(made, runs, reporter);
    return score_tables(reader, std::move(runs), made.spec, boards);
  }
  std::vector<System> systems = named_systems(made, runs);
  if (made.kind == Presentation::comparison) return {compare_systems(reader, systems, made.spec)};
  return breakdowns(made, reader, systems, reporter);
}

}  // namespace

std::vector<Sheet> make_sheets(const Presentation& presentation, const RunReader& reader, Reporter& reporter) {
  const Presentation made = ready(presentation);
  std::vector<Sheet> sheets = sheets_of(made, reader, reporter);
  warn_of_unmatched_labels(made, reporter);
  return sheets;
}

std::string make_picture(const Presentation& presentation, const RunReader& reader, PictureFormat format,
                         Reporter& reporter) {
  const Presentation made = ready(presentation);
  const std::vector<StoredRun> runs = runs_to_choose_from(made, reader);
  std::string picture = made.plot_kind->draw({reader, runs, made.spec, made.parameter}).render(format);
  warn_of_unmatched_labels(made, reporter);
  return picture;
}

std::string make_page(const Presentation& presentation, const RunReader& reader, Reporter& reporter) {
  const Presentation made = ready(presentation);
  const std::vector<StoredRun> runs = runs_to_choose_from(made, reader);
  std::string page = make_report(reader, runs, made.spec, leaderboards_for(made, runs, reporter));
  warn_of_unmatched_labels(made, reporter);
  return page;
}

std::vector<StoredRun> runs_behind(const Presentation& presentation, const RunReader& reader) {
  std::vector<StoredRun> runs = runs_to_choose_from(presentation, reader);
  if (presentation.runs.empty()) return runs;
  std::vector<StoredRun> named;
  for (const System& system : named_systems(presentation, runs)) {
    for (const StoredRun* run : system.runs) named.push_back(*run);
  }
  return named;
}

std::string plain_tables(const RunReader& reader, const std::vector<StoredRun>& runs,
                         const std::vector<Metric>& metrics, const std::vector<std::string>& oracles) {
  return to_text(
      score_tables(reader, runs, {.metrics = metrics, .oracles = oracles, .style = {.version = program_version()}}));
}

}  // namespace lexgrid
