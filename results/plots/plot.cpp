#include "results/plots/plot.h"

#include <algorithm>

#include "core/error.h"
#include "core/suggest.h"
#include "core/text.h"

namespace lexgrid {

const PlotKind& plot_kind(std::string_view name) {
  const auto* found = std::ranges::find(plot_kinds, lowercase(name), &PlotKind::name);
  if (found == plot_kinds.end()) throw Error("{}", unknown_name("plot", name, names_of(plot_kinds)));
  return *found;
}

std::vector<ScoredSystem> systems_to_plot(const PlotInput& input, std::size_t most) {
  const TableSpec& spec = input.spec;
  std::vector<ScoredSystem> systems = spec.systems.empty()
                                          ? make_systems(input.runs, spec.over_seeds)
                                          : make_named_systems(input.runs, spec.systems, spec.over_seeds);
  require_same_data(systems);
  score_systems(input.reader, systems, {spec.metrics.data(), 1});
  const auto has_none = [](const ScoredSystem& system) { return system.scores.empty(); };
  if (std::ranges::all_of(systems, has_none)) require_scores(systems);
  std::erase_if(systems, has_none);
  if (spec.top > 0) keep_top(systems, spec.top, spec.metrics.front().name);
  if (most > 0 && systems.size() > most) {
    throw Error("this plot is legible with up to {} runs, not {}; choose with --where, or keep the best with --top {}",
                most, systems.size(), most);
  }
  return systems;
}

std::string axis_title(const std::string& metric, const Style& style) {
  return style.names.of(metric) + (style.percent ? ", %" : "");
}

void describe_plot(Canvas& canvas, const std::string& subject, const PlotInput& input,
                   std::span<const ScoredSystem> systems, std::span<const Field> apart) {
  const Style& style = input.spec.style;
  Fields hidden(apart.begin(), apart.end());
  if (input.spec.over_seeds) std::ranges::copy(seed_fields(), std::back_inserter(hidden));
  canvas.note(fmt::format("{}{} on {}.", subject, cite_shared(systems, {}, hidden, style.names),
                          cite_data(systems.front().run(), style.names)));
  const auto failed = std::ranges::count_if(input.runs, [](const StoredRun& run) { return run.error.has_value(); });
  if (failed > 0)
    canvas.explain(fmt::format("Not shown: {}.", counted(static_cast<std::size_t>(failed), "failed run")));

  canvas.record(describe_data(systems.front().run()));
  canvas.record(describe_shared(systems, apart, hidden, style.names));
  Caveats caveats;
  for (const ScoredSystem& system : systems) add_caveats(caveats, system.caveats);
  for (const Caveat& caveat : caveats) canvas.record(caveat.note);
  canvas.record(style.signature(systems));
}

}  // namespace lexgrid
