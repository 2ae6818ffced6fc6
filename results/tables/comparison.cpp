#include "results/tables/comparison.h"

#include <algorithm>

#include <fmt/format.h>

#include "results/selection/system_labels.h"

namespace lexgrid {
namespace {

/// A paper has the one p-value that decides.
std::vector<SheetColumn> columns_of(const TableSpec& spec) {
  const Style& style = spec.style;
  const DisplayNames& names = style.names;
  const std::string interval = fmt::format("{:g}% interval", 100 * (1 - spec.testing.resampling.alpha));
  std::vector<SheetColumn> columns{{names.heading("system")},
                                   style.column(names.heading("score")),
                                   style.column(names.heading("difference")),
                                   style.column(names.heading("low"), interval),
                                   style.column(names.heading("high"), interval)};
  for (const char* test : {"randomisation", "bootstrap", "Holm"}) {
    if (!style.for_print) columns.push_back({test, "p", true, true});
  }
  if (style.for_print) columns.push_back({"p", "", true, true});
  for (const char* outcome : {"wins", "ties", "losses"})
    columns.push_back({names.heading(outcome), names.heading("instances"), true});
  return columns;
}

void add_difference(const Difference& difference, const TableSpec& spec, std::vector<Entry>& entries) {
  const Estimate& estimate = difference.estimate;
  entries.push_back({.text = spec.style.difference(estimate.mean),
                     .significant = difference.adjusted_p < spec.testing.resampling.alpha});
  for (const double end : {estimate.low, estimate.high}) entries.push_back({spec.style.difference(end)});
  const std::array p_values{estimate.randomisation_p, estimate.bootstrap_p, difference.adjusted_p};
  for (const double p_value : std::span(p_values).last(spec.style.for_print ? 1 : p_values.size())) {
    entries.push_back(
        {spec.style.rounding == Style::Rounding::none ? fmt::to_string(p_value) : format_p_value(p_value)});
  }
  for (const std::size_t count : {difference.wins, difference.ties, difference.losses})
    entries.push_back({std::to_string(count)});
}

}  // namespace

Sheet compare_systems(const RunReader& reader, std::span<ScoredSystem> systems, const TableSpec& spec) {
  score_systems(reader, systems, spec.metrics);
  require_scores(systems.first(1));
  require_same_data(systems);
  std::vector<const ScoredSystem*> others;
  for (const ScoredSystem& system : systems.subspan(1)) {
    if (system.is_testable()) others.push_back(&system);
  }
  const auto families = test_against(reader, systems.front(), others, spec.metrics, spec.testing);

  const Style& style = spec.style;
  const std::vector<std::string> labels = system_labels(systems, style.names);
  Sheet sheet{fmt::format("Against {}, on {}", labels.front(), describe_data(systems.front().run())),
              describe_shared(systems, {}, seed_fields(), style.names), columns_of(spec)};
  for (std::size_t metric = 0; metric < spec.metrics.size(); ++metric) {
    auto difference = families[metric].begin();
    for (std::size_t i = 0; i < systems.size(); ++i) {
      SheetRow row{{{labels[i]}, style.entry(systems[i], metric)},
                   style.names.of(spec.metrics[metric].name),
                   systems[i].caveats};
      if (i > 0 && systems[i].is_testable()) add_difference(*difference++, spec, row.entries);
      row.entries.resize(sheet.columns.size());
      for (const StoredRun* run : systems[i].runs) row.runs.push_back(run->id);
      sheet.rows.push_back(std::move(row));
    }
  }
  sheet.notes = {
      fmt::format("* p < {} in the paired {} test, after Holm's correction for each metric.",
                  spec.testing.resampling.alpha, spec.testing.test_name()),
      "Tests are two-sided, and instances of one sentence are resampled together. Intervals are not corrected."};
  const double alpha = spec.testing.resampling.alpha;
  sheet.print = {
      "",
      {fmt::format("Differences from “{}” on {}.", labels.front(), cite_data(systems.front().run(), style.names)),
       cite_tests(spec.testing), "Intervals are the bootstrap's, and are not corrected."},
      {fmt::format("* Differs from “{}” (p < {}).", labels.front(), alpha)}};
  for (const std::string& doubt : doubts_about(reader, systems.front(), others.size(), spec.testing.resampling, true)) {
    sheet.notes.push_back(doubt);
    sheet.print.legend.push_back(doubt);
  }
  const auto explain = [&](const std::string& sentence) {
    sheet.notes.push_back(sentence);
    sheet.print.caption.push_back(sentence);
  };
  if (std::ranges::any_of(systems, [](const ScoredSystem& system) { return system.runs.size() > 1; }))
    explain("Each instance has its mean over the seeds, so the tests speak of new sentences, not of new seeds.");
  explain(style.legend({}) + " Differences are taken before that.");
  sheet.signature = style.signature(systems, std::string(spec.testing.test_name()) + ",holm", spec.testing.resampling);
  return sheet;
}

}  // namespace lexgrid
