#include "results/tables/arrangement.h"

#include <algorithm>

#include "results/selection/ablation.h"
#include "results/tables/data_means.h"

namespace lexgrid {
namespace {

std::vector<Metric> metrics_to_read(const TableSpec& spec, const Leaderboards& boards) {
  std::vector<Metric> metrics{spec.deciding_metric()};
  const auto add = [&](const Metric& metric) {
    if (std::ranges::count(metrics, metric.name, &Metric::name) == 0) metrics.push_back(metric);
  };
  std::ranges::for_each(spec.metrics, add);
  for (const Ordering& ordering : spec.order) add(ordering.metric.value_or(metrics.front()));
  for (const auto& [digest, board] : boards) add(parse_metric(board.metric));
  return metrics;
}

}  // namespace

Arrangement::Arrangement(const RunReader& reader, std::span<const StoredRun> runs, const TableSpec& spec,
                         const Leaderboards& boards)
    : metrics(metrics_to_read(spec, boards)),
      systems(spec.systems.empty()
                  ? make_systems(runs, spec.over_seeds, groups_by_experiment(spec) || lays_out(spec, "experiment"))
                  : make_named_systems(runs, spec.systems, spec.over_seeds)) {
  if (spec.is_ablation) name_as_ablation(systems, spec.baseline, spec.style.names);
  score_systems(reader, systems, metrics);
  if (spec.top > 0) keep_top(systems, spec.top, metrics.front().name);
  layout = lay_out(systems, spec, metrics);
  if (spec.has_bounds()) add_bounds(reader, spec);
  if (spec.mean == DataMean::none) return;
  const auto pooled = boards.find(pooled_leaderboard);
  add_data_means(reader, layout, spec, means, pooled == boards.end() ? "" : "All");
  if (pooled != boards.end()) quote_pooled_scores(pooled->second, metrics, means);
}

/// A bound belongs to the run that its own scores have put in the cell.
void Arrangement::add_bounds(const RunReader& reader, const TableSpec& spec) {
  bounds.reserve(systems.size() * spec.oracles.size());
  std::vector<Layout::Row> rows;
  for (const Layout::Row& row : layout.rows) {
    for (const std::string& oracle : spec.oracles) {
      Layout::Row made = row;
      made.labels.push_back(spec.style.names.heading(oracle));
      made.values.push_back(oracle);
      for (ScoredSystem*& cell : made.cells) {
        if (cell == nullptr || oracle == no_oracle) continue;
        const Caveats own = cell->caveats;
        cell = cell->run().origin == Origin::quoted ? nullptr : &bounds.emplace_back(cell->runs, oracle);
        if (cell != nullptr) add_caveats(cell->caveats, own);
      }
      if (std::ranges::any_of(made.cells, std::identity())) rows.push_back(std::move(made));
    }
  }
  layout.rows = std::move(rows);
  score_systems(reader, bounds, metrics);
}

}  // namespace lexgrid
