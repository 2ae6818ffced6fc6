#include <algorithm>
#include <numeric>

#include "metrics/oracle.h"
#include "results/plots/plot.h"

// The plots with a row for each system: intervals and bounds.
namespace lexgrid {
namespace {

using Rows = std::vector<std::vector<double>>;

std::vector<ScoredSystem> best_first(const PlotInput& input, std::string_view kind) {
  std::vector<ScoredSystem> systems = systems_to_plot(input, plot_kind(kind).most);
  std::ranges::stable_sort(systems, std::ranges::greater(),
                           [](const ScoredSystem& system) { return system.scores.front(); });
  return systems;
}

/// Each row has its label above it, so that long ones have the whole width. `depths` gets each row's y.
Canvas labelled_rows(const PlotInput& input, std::span<const ScoredSystem> systems, std::vector<double>& depths) {
  constexpr double margin = 8;
  constexpr double row_height = 9;
  Canvas canvas({.left = margin, .top = 2});
  const DisplayNames& names = input.spec.style.names;
  const std::vector<std::string> labels = system_labels(systems, names);
  double depth = 0;
  for (std::size_t i = 0; i < systems.size(); ++i) {
    const double top = depth;
    for (const std::string& line : wrap(labels[i] + canvas.marks(systems[i].caveats), Canvas::width - 2 * margin)) {
      canvas.command("set label {} at graph 0, first {} front", quote(line), depth + Canvas::line_height / 2);
      depth += Canvas::line_height;
    }
    depths.push_back(depth + row_height / 2 - 1);
    depth += row_height;
    if (i % 2 != 0) continue;
    canvas.command(
        "set object rectangle from graph 0, first {} to graph 1, first {} behind fillcolor rgb '#F0F0F0' "
        "fillstyle solid noborder",
        top, depth);
  }
  canvas.set_graph_height(depth);
  canvas.command("set border 1\nunset ytics\nset yrange [{}:0]\nset xtics offset 0,0.3", depth);
  canvas.command("set grid xtics linetype 1 linecolor rgb '#DDDDDD'\nset xlabel {} offset 0,0.6",
                 quote(names.of(input.spec.metrics.front().name)));
  return canvas;
}

}  // namespace

Canvas plot_intervals(const PlotInput& input) {
  const std::vector<ScoredSystem> systems = best_first(input, "intervals");
  std::vector<std::vector<double>> series;
  series.reserve(systems.size());
  for (const ScoredSystem& system : systems)
    series.push_back(instance_scores(input.reader, system, {input.spec.metrics.data(), 1}).front());
  const Resampling& resampling = input.spec.testing.resampling;
  const auto clusters = sentence_clusters(input.reader.dataset(systems.front().run()).instances);

  std::vector<double> depths;
  Canvas canvas = labelled_rows(input, systems, depths);
  Rows rows;
  double least = 1;
  double most = 0;
  for (const Estimate& estimate : estimate_means(series, clusters, resampling)) {
    rows.push_back({estimate.mean, depths[rows.size()], estimate.low, estimate.high});
    least = std::min(least, estimate.low);
    most = std::max(most, estimate.high);
  }
  canvas.set_x_range(least, most);
  canvas.command("set errorbars 0.6");
  canvas.plot(rows, "using 1:2:3:4 with xerrorbars linestyle 2 dashtype solid pointtype 7");
  add_notes(canvas, input, systems);
  canvas.note(
      fmt::format("{:g}% intervals from {} resamples of sentences, seed {}. Runs whose intervals overlap may still "
                  "differ in a paired test.",
                  100 * (1 - resampling.alpha), resampling.resamples, resampling.seed));
  for (const std::string& doubt : doubts_about(input.reader, systems.front(), 0, input.spec.testing))
    canvas.note(doubt);
  return canvas;
}

Canvas plot_bounds(const PlotInput& input) {
  const std::vector<ScoredSystem> systems = best_first(input, "bounds");
  std::vector<double> depths;
  Canvas canvas = labelled_rows(input, systems, depths);
  const auto points_of = [&](std::string_view oracle) {
    std::vector<ScoredSystem> bounds;
    bounds.reserve(systems.size());
    for (const ScoredSystem& system : systems) bounds.emplace_back(system.runs, std::string(oracle));
    score_systems(input.reader, bounds, {input.spec.metrics.data(), 1});
    Rows points;
    for (const ScoredSystem& bound : bounds) points.push_back({bound.scores.at(0), depths[points.size()]});
    return points;
  };
  const std::array layers{points_of(no_oracle), points_of(selection_oracle.name), points_of(ranking_oracle.name),
                          points_of(gold_oracle.name)};
  const auto join = [&](const Rows& from, const Rows& to, std::size_t style) {
    Rows segments = from;
    for (std::size_t i = 0; i < from.size(); ++i) segments[i].push_back(to[i][0] - from[i][0]);
    canvas.plot(segments, fmt::format("using 1:2:3:(0) with vectors nohead linestyle {}", style));
  };
  join(layers[0], layers[2], 2);
  join(layers[2], layers[3], 3);
  // A ring, since this bound is often the ranking oracle's too.
  canvas.command("set style line 5 linecolor rgb '#000000' linewidth 1.5 pointtype 6 pointsize 1");
  constexpr std::array styles{1, 5, 2, 3};
  constexpr std::array legends{"the run's score", "selection oracle, a perfect filter",
                               "ranking oracle (line: the loss in ranking)",
                               "gold oracle (line: the loss in generation)"};
  double least = 1;
  for (std::size_t i = 0; i < layers.size(); ++i) {
    canvas.plot(layers.at(i), fmt::format("using 1:2 with points linestyle {}", styles.at(i)));
    canvas.add_to_legend(styles.at(i), i >= 2, legends.at(i));
    least = std::min(least, std::ranges::min(layers.at(i)).front());
  }
  canvas.set_x_range(least, std::max(std::ranges::max(layers[3]).front(), std::ranges::max(layers[1]).front()));
  add_notes(canvas, input, systems);
  canvas.note("Oracles read the gold: they are bounds, not results.");
  return canvas;
}

}  // namespace lexgrid
