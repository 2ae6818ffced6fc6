#pragma once

#include <array>
#include <optional>
#include <span>

#include "results/plots/canvas.h"
#include "results/tables/table_spec.h"

namespace lexgrid {

struct PlotInput {
  const RunReader& reader;
  /// All on the same data, unless a heat map has the data for an axis.
  std::span<const StoredRun> runs;
  /// The first metric is the one drawn.
  const TableSpec& spec;
  /// With its preset filled in.
  FigureStyle figure;
  /// For a curve. Without it, the runs must differ in one number alone.
  std::optional<Field> parameter;
};

Canvas plot_against_k(const PlotInput& input);
Canvas plot_heat_map(const PlotInput& input);
Canvas plot_intervals(const PlotInput& input);
Canvas plot_bounds(const PlotInput& input);
Canvas plot_curve(const PlotInput& input);
Canvas plot_against_time(const PlotInput& input);

struct PlotKind {
  std::string_view name;
  std::string_view summary;
  /// Which of the data's metrics it draws, unless it is given one.
  MetricUse use;
  /// The most systems that it shows by name; 0 where that is not what limits it.
  std::size_t most;
  Canvas (*draw)(const PlotInput& input);
};

inline constexpr std::array plot_kinds{
    PlotKind{"k", "A metric such as Potential@K for each K.", MetricUse::against_k, Canvas::styles, plot_against_k},
    PlotKind{"heatmap", "A score for each model and context, or for any rows and columns.", MetricUse::headline, 0,
             plot_heat_map},
    PlotKind{"intervals", "Scores with their bootstrap intervals.", MetricUse::headline, 30, plot_intervals},
    PlotKind{"bounds", "Scores with their oracle bounds, which show whether generation or ranking is the limit.",
             MetricUse::bounds, 30, plot_bounds},
    PlotKind{"curve", "The metric against a swept parameter.", MetricUse::headline, 0, plot_curve},
    PlotKind{"time", "A score against the time that the run took.", MetricUse::headline, 0, plot_against_time}};

/// Throws with a suggestion.
const PlotKind& plot_kind(std::string_view name);

// What the kinds share.

/// Those with scores on the first metric, in the spec's order and as many as its `top`. Throws for none, for runs on
/// different data, and for more than `most` unless that is 0.
std::vector<ScoredSystem> systems_to_plot(const PlotInput& input, std::size_t most);

/// A score as the axis has it: a share, or a percentage.
inline double on_axis(double score, const Style& style) {
  return style.percent ? 100 * score : score;
}

/// The metric's display name, with "%" after it for percentages.
std::string axis_title(const std::string& metric, const Style& style);

/// Starts the caption with `subject`, such as "ACC@1", and the data. It also records where the numbers come from.
/// `apart` has the fields that the plot shows other than in its labels.
void describe_plot(Canvas& canvas, const std::string& subject, const PlotInput& input,
                   std::span<const ScoredSystem> systems, std::span<const Field> apart = {});

}  // namespace lexgrid
