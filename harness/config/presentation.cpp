#include "harness/config/presentation.h"

#include <algorithm>

#include "core/error.h"
#include "results/tables/layout.h"

namespace lexgrid {
namespace {

using enum Presentation::Kind;

MetricUse use_of_metrics(const Presentation& presentation) {
  if (presentation.kind == plot) return presentation.plot_kind->use;
  return presentation.kind == comparison || presentation.kind == breakdown ? MetricUse::summary : MetricUse::table;
}

bool has_named_bound(const TableSpec& spec) {
  return std::ranges::any_of(spec.systems, [](const NamedSystem& system) { return system.oracle != no_oracle; });
}

void check_plot(const Presentation& presentation) {
  const TableSpec& spec = presentation.spec;
  const bool is_heat_map = presentation.plot_kind->draw == plot_heat_map;
  const bool is_curve = presentation.plot_kind->draw == plot_curve;
  if (!is_heat_map && (!spec.rows.empty() || !spec.columns.empty() || spec.best || spec.mean != DataMean::none))
    throw Error("rows, columns, best and mean are for a heatmap alone");
  const FigureStyle figure = presentation.figure.with_preset(presentation.placing.two_column);
  constexpr double least_ems = 16;
  if (figure.width < least_ems * figure.font_size)
    throw Error("text of {} points needs a width of {}pt or more", figure.font_size, least_ems * figure.font_size);
  if (presentation.plot_kind->draw == plot_bounds && has_named_bound(spec))
    throw Error("this plot draws every system's bounds, so no system can be one");
  if (!is_curve && presentation.parameter) throw Error("a parameter is for a curve alone");
  if ((is_heat_map || is_curve) && spec.top > 0)
    throw Error("top would leave holes in this plot; choose runs with where");
}

void check_table(const TableSpec& spec) {
  if (spec.best && spec.rows.empty() && spec.columns.empty() && !spec.names_systems())
    throw Error("best chooses among the runs of one cell, so it needs rows or columns");
  if (spec.differences && spec.baseline.empty()) throw Error("differences need a baseline");
  if (spec.has_bounds() && has_named_bound(spec)) throw Error("a system that is a bound has no bounds of its own");
}

/// A float is labelled after its definition, unless the user has labelled it.
void label_float(Presentation& presentation) {
  std::string& label = presentation.placing.label;
  if (!label.empty() && !presentation.is_float())
    throw Error("'{}' is no display name; write OLD=NEW, as in sentence_pair=Pair. A float's label needs a caption",
                label);
  if (label.empty() && presentation.is_float() && !presentation.name.empty())
    label = (presentation.kind == plot ? "fig:" : "tab:") + presentation.name;
}

}  // namespace

Presentation completed(Presentation presentation) {
  TableSpec& spec = presentation.spec;
  if (spec.metrics.empty() && presentation.extended_leaderboard) spec.metrics = extended_metrics();
  spec.use = use_of_metrics(presentation);
  spec.best_first = !spec.names_systems() && (spec.quotes || spec.top > 0 || presentation.kind == report);
  if (presentation.kind == plot) check_plot(presentation);
  if (spec.mean != DataMean::none && !lays_out(spec, "dataset") && !lays_out(spec, "language"))
    spec.columns.insert(spec.columns.begin(), {"dataset"});
  if (presentation.kind == table) check_table(spec);
  if (presentation.kind == choice && presentation.method.development.empty() == (presentation.method.folds == 0))
    throw Error("give either --dev DATASET or --folds K");
  label_float(presentation);
  std::set<std::string>& named = presentation.selection.named;
  named.insert(presentation.runs.begin(), presentation.runs.end());
  named.insert(spec.baseline);
  for (const NamedSystem& system : spec.systems) named.insert(system.reference);
  if (!spec.baseline.empty() && spec.oracles.front() != no_oracle)
    throw Error("bounds are no results, and take no baseline");
  return presentation;
}

}  // namespace lexgrid
