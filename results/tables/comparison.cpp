#include "results/tables/comparison.h"

#include <algorithm>

#include <fmt/format.h>

namespace lexgrid {
namespace {

std::vector<SheetColumn> columns_of(const TableSpec& spec) {
  const std::string interval = fmt::format("{:g}% interval", 100 * (1 - spec.testing.resampling.alpha));
  return {{"system"},
          {"score", "", true},
          {"difference", "", true},
          {"low", interval, true},
          {"high", interval, true},
          {"randomisation", "p", true},
          {"bootstrap", "p", true},
          {"Holm", "p", true},
          {"wins", "instances", true},
          {"ties", "instances", true},
          {"losses", "instances", true}};
}

void add_difference(const Difference& difference, const TableSpec& spec, std::vector<Entry>& entries) {
  const Estimate& estimate = difference.estimate;
  entries.push_back({.text = spec.style.difference(estimate.mean),
                     .significant = difference.adjusted_p < spec.testing.resampling.alpha});
  for (const double end : {estimate.low, estimate.high}) entries.push_back({spec.style.difference(end)});
  for (const double p_value : {estimate.randomisation_p, estimate.bootstrap_p, difference.adjusted_p}) {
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
  std::ranges::copy(doubts_about(reader, systems.front(), others.size(), spec.testing),
                    std::back_inserter(sheet.notes));
  if (std::ranges::any_of(systems, [](const ScoredSystem& system) { return system.runs.size() > 1; })) {
    sheet.notes.emplace_back(
        "Each instance has its mean over the seeds, so the tests speak of new sentences, not of new seeds.");
  }
  sheet.notes.push_back(style.legend({}) + " Differences are taken before that.");
  sheet.signature = style.signature(systems, std::string(spec.testing.test_name()) + ",holm", spec.testing.resampling);
  return sheet;
}

}  // namespace lexgrid
