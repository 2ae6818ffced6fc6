#include <algorithm>
#include <utility>

#include "metrics/oracle.h"
#include "results/plots/plot.h"
#include "results/plots/text_width.h"
#include "results/selection/system_labels.h"

// The plots with a row for each system: intervals and bounds.
namespace lexgrid {
namespace {

using Rows = std::vector<std::vector<double>>;

/// Named systems keep the order that the user gave them.
std::vector<ScoredSystem> best_first(const PlotInput& input, std::string_view kind) {
  std::vector<ScoredSystem> systems = systems_to_plot(input, plot_kind(kind).most);
  if (!input.spec.systems.empty()) return systems;
  std::ranges::stable_sort(systems, std::ranges::greater(),
                           [](const ScoredSystem& system) { return system.scores.front(); });
  return systems;
}

/// Draws each row's label and band, and returns each row's y.
std::vector<double> label_rows(Canvas& canvas, const PlotInput& input, std::span<const ScoredSystem> systems) {
  constexpr double padding = 0.35;
  const Style& style = input.spec.style;
  std::vector<Caveats> caveats(systems.size());
  std::vector<Caveats*> holders;
  holders.reserve(systems.size());
  for (std::size_t i = 0; i < systems.size(); ++i) holders.push_back(&(caveats[i] = briefly(systems[i].caveats)));
  canvas.set_axis_titles(canvas.marked_title(axis_title(input.spec.metrics.front().name, style), take_shared(holders)));

  std::vector<Lines> labels;
  double left = 0;
  for (const std::string& label : system_labels(systems, style.names)) {
    labels.push_back(wrap(label + canvas.marks(caveats[labels.size()]), canvas.width() * 0.5));
    left = std::max(left, width_of(labels.back()) + 0.7);
  }
  std::vector<double> depths;
  double depth = 0;
  for (const Lines& lines : labels) {
    const double top = std::exchange(depth, depth + Canvas::line_height * static_cast<double>(lines.size()) + padding);
    depths.push_back((top + depth) / 2);
    canvas.write(lines, fmt::format("screen {:e}, first {:e}", (left - 0.5) / canvas.width(), depths.back()), "right");
    if (depths.size() % 2 == 0) continue;
    canvas.command(
        "set object rectangle from screen 0, first {} to graph 1, first {} behind noclip fillcolor rgb '#F2F2F2' "
        "fillstyle solid noborder",
        top, depth);
  }
  canvas.set_frame({.left = left,
                    .top = 0.2,
                    .height = depth,
                    .least_height = depth - padding * static_cast<double>(labels.size())});
  canvas.command("set border 1\nunset ytics\nset yrange [{}:0]\nset xtics offset 0,0.3", depth);
  canvas.command("set grid xtics linetype 1 linecolor rgb '#DDDDDD'");
  return depths;
}

}  // namespace

Canvas plot_intervals(const PlotInput& input) {
  const std::vector<ScoredSystem> systems = best_first(input, "intervals");
  const Style& style = input.spec.style;
  const Resampling& resampling = input.spec.testing.resampling;
  Canvas canvas(input.figure);
  describe_plot(canvas, style.names.of(input.spec.metrics.front().name), input, systems);
  const std::vector<double> depths = label_rows(canvas, input, systems);

  std::vector<const ScoredSystem*> all;
  all.reserve(systems.size());
  for (const ScoredSystem& system : systems) all.push_back(&system);
  Rows rows;
  double least = 1;
  double most = 0;
  for (const auto& estimates : estimate_scores(input.reader, all, {input.spec.metrics.data(), 1}, resampling)) {
    const Estimate& estimate = estimates.front();
    rows.push_back({on_axis(estimate.mean, style), depths[rows.size()], on_axis(estimate.low, style),
                    on_axis(estimate.high, style)});
    least = std::min(least, estimate.low);
    most = std::max(most, estimate.high);
  }
  canvas.set_range('x', on_axis(least, style), on_axis(most, style));
  canvas.command("set errorbars 0.6");
  canvas.plot(rows, "using 1:2:3:4 with xerrorbars linestyle 2 dashtype solid pointtype 7");
  canvas.note(
      fmt::format("Bars are {:g}% bootstrap intervals over sentences. Runs whose intervals overlap may still differ in "
                  "a paired test.",
                  100 * (1 - resampling.alpha)));
  for (const std::string& doubt : doubts_about(input.reader, systems.front(), 0, resampling, true))
    canvas.explain(doubt);
  return canvas;
}

Canvas plot_bounds(const PlotInput& input) {
  const std::vector<ScoredSystem> systems = best_first(input, "bounds");
  const Style& style = input.spec.style;
  Canvas canvas(input.figure);
  describe_plot(canvas, style.names.of(input.spec.metrics.front().name) + " and oracle bounds", input, systems);
  const std::vector<double> depths = label_rows(canvas, input, systems);
  const auto points_of = [&](std::string_view oracle) {
    std::vector<ScoredSystem> bounds;
    bounds.reserve(systems.size());
    for (const ScoredSystem& system : systems) bounds.emplace_back(system.runs, std::string(oracle));
    score_systems(input.reader, bounds, {input.spec.metrics.data(), 1});
    Rows points;
    for (const ScoredSystem& bound : bounds)
      points.push_back({on_axis(bound.scores.at(0), style), depths[points.size()]});
    return points;
  };
  const std::array layers{points_of(no_oracle), points_of(selection_oracle.name), points_of(ranking_oracle.name),
                          points_of(gold_oracle.name)};
  const auto join = [&](const Rows& from, const Rows& to, std::size_t line) {
    Rows segments = from;
    for (std::size_t i = 0; i < from.size(); ++i) segments[i].push_back(to[i][0] - from[i][0]);
    canvas.plot(segments, fmt::format("using 1:2:3:(0) with vectors nohead linestyle {}", line));
  };
  join(layers[0], layers[2], 2);
  join(layers[2], layers[3], 3);
  // A ring, since this bound is often the ranking oracle's too.
  canvas.command("set style line 5 linecolor rgb '#000000' linewidth 1.5 pointtype 6 pointsize 2 * marker");
  constexpr std::array styles{1, 5, 2, 3};
  constexpr std::array legends{"result", "selection oracle", "ranking oracle", "gold oracle"};
  double least = on_axis(1, style);
  for (std::size_t i = 0; i < layers.size(); ++i) {
    canvas.plot(layers.at(i), fmt::format("using 1:2 with points linestyle {}", styles.at(i)));
    canvas.add_to_legend(styles.at(i), i >= 2, style.names.heading(legends.at(i)));
    least = std::min(least, std::ranges::min(layers.at(i)).front());
  }
  canvas.set_range('x', least, std::max(std::ranges::max(layers[3]).front(), std::ranges::max(layers[1]).front()));
  canvas.note(
      "The selection oracle is a perfect filter. The line up to the ranking oracle is the loss in ranking, and the "
      "line from there to the gold oracle the loss in generation.");
  canvas.explain("Oracles read the gold: they are bounds, not results.");
  return canvas;
}

}  // namespace lexgrid
