#include <algorithm>
#include <cmath>
#include <map>
#include <numeric>
#include <set>

#include <fmt/ranges.h>

#include "core/error.h"
#include "core/text.h"
#include "results/plots/plot.h"
#include "results/plots/text_width.h"
#include "results/selection/system_labels.h"

// The plots with a score on the upright axis: against K, a parameter, and time.
namespace lexgrid {
namespace {

struct Series {
  std::string label;
  Caveats caveats;
  /// Each is x, the score, and its spread over seeds.
  std::vector<std::vector<double>> points;
  bool faint = false;

  void add(double x, const ScoredSystem& system, std::size_t metric, const Style& style) {
    points.push_back({x, on_axis(system.scores.at(metric), style),
                      system.spreads.empty() ? 0 : on_axis(system.spreads.at(metric), style)});
    add_caveats(caveats, briefly(system.caveats));
  }
};

std::set<double> values_on(std::span<const Series> all, std::size_t axis) {
  std::set<double> values;
  for (const Series& series : all) {
    for (const std::vector<double>& point : series.points) values.insert(point[axis]);
  }
  return values;
}

void set_x_axis(Canvas& canvas, const std::set<double>& values) {
  constexpr double widest_linear_ratio = 30;
  const double least = *values.begin();
  const double most = *values.rbegin();
  if (least > 0 && most / least > widest_linear_ratio) {
    canvas.command("set logscale x\nset format x '%g'\nset xrange [{}:{}]", least / 1.3, most * 1.3);
    return;
  }
  canvas.set_range('x', least, most);
}

void draw(Canvas& canvas, std::vector<Series> all, const std::string& x_title, const std::string& y_title,
          bool with_lines) {
  constexpr double least_height = 6;
  std::vector<Caveats*> holders;
  holders.reserve(all.size());
  for (Series& series : all) holders.push_back(&series.caveats);
  const std::string title = canvas.marked_title(y_title, take_shared(holders));
  const double height = std::min(canvas.width() * 0.52, 18.0);
  canvas.set_frame({.left = 3.6 + Canvas::line_height * static_cast<double>(wrap(title, height).size()),
                    .height = std::max(height, least_height),
                    .least_height = least_height});
  canvas.set_axis_titles(x_title, title);
  canvas.command("set grid ytics linetype 1 linecolor rgb '#DDDDDD'\nset xtics offset 0,0.3\nset ytics offset 0.5,0");
  set_x_axis(canvas, values_on(all, 0));
  const std::set<double> scores = values_on(all, 1);
  const double spread = *values_on(all, 2).rbegin();
  canvas.set_range('y', *scores.begin() - spread, *scores.rbegin() + spread);
  std::size_t next = 0;
  for (const Series& series : all) {
    const std::size_t style = series.faint ? Canvas::faint_style : ++next;
    if (*values_on({&series, 1}, 2).rbegin() > 0) {
      canvas.plot(series.points, fmt::format("using 1:2:3 with yerrorbars linestyle {} dashtype solid", style));
    }
    canvas.plot(series.points,
                fmt::format("using 1:2 with {} linestyle {}", with_lines ? "linespoints" : "points", style));
    if (all.size() > 1) canvas.add_to_legend(style, with_lines, series.label + canvas.marks(series.caveats));
  }
}

Field swept_field(const PlotInput& input) {
  if (input.parameter) {
    require_known(*input.parameter, input.runs);
    return *input.parameter;
  }
  const Fields swept = swept_fields(input.runs);
  if (swept.size() == 1) return swept.front();
  if (swept.empty()) throw Error("these runs differ in no numeric parameter, so they make no curve");
  throw Error("these runs differ in {}; choose one with --parameter", list_fields(swept));
}

/// The places of the systems that no faster one matches, best first.
std::vector<std::size_t> unbeaten(std::span<const ScoredSystem> systems, std::span<const double> seconds) {
  std::vector<std::size_t> order(systems.size());
  std::iota(order.begin(), order.end(), 0);
  std::ranges::stable_sort(order, {}, [&](std::size_t i) { return std::pair(seconds[i], -systems[i].scores.front()); });
  std::vector<std::size_t> front;
  for (const std::size_t i : order) {
    if (front.empty() || systems[i].scores.front() > systems[front.back()].scores.front()) front.push_back(i);
  }
  std::ranges::reverse(front);
  return front;
}

}  // namespace

Canvas plot_against_k(const PlotInput& input) {
  constexpr std::size_t usual_k = 10;
  constexpr std::size_t largest_k = 1000;
  std::vector<ScoredSystem> systems = systems_to_plot(input, plot_kind("k").most);
  const Metric& named = input.spec.metrics.front();
  if (named.k == 0) throw Error("{} has no K to be drawn against; choose a metric such as R@10", named.name);
  const std::size_t last = named.k == 1 ? usual_k : std::min(named.k, largest_k);
  std::vector<Metric> metrics;
  for (std::size_t k = 1; k <= last; ++k) {
    metrics.push_back(parse_metric(fmt::format("{}{}{}", named.family->prefix, k, named.family->suffix)));
  }
  score_systems(input.reader, systems, metrics);

  const DisplayNames& names = input.spec.style.names;
  std::vector<Series> all;
  for (const std::string& label : system_labels(systems, names)) {
    const ScoredSystem& system = systems[all.size()];
    Series& series = all.emplace_back(label);
    for (std::size_t i = 0; i < last; ++i) series.add(static_cast<double>(i + 1), system, i, input.spec.style);
  }
  const std::string metric = named.family->general_name();
  Canvas canvas(input.figure);
  describe_plot(canvas, names.of(metric), input, systems);
  draw(canvas, std::move(all), "K", axis_title(metric, input.spec.style), true);
  if (last <= usual_k) canvas.command("set xtics 1 format '%.0f'");
  return canvas;
}

Canvas plot_curve(const PlotInput& input) {
  const Field field = swept_field(input);
  std::vector<ScoredSystem> systems = systems_to_plot(input, 0);
  const auto x_of = [&](const ScoredSystem& system) { return parse_number<double>(value_of(system.run(), field)); };
  const std::size_t without = std::erase_if(systems, [&](const ScoredSystem& system) { return !x_of(system); });
  if (systems.empty()) throw Error("{} is no number in any of these runs", field.name());

  const DisplayNames& names = input.spec.style.names;
  const std::vector<std::string> labels = system_labels(systems, names, {&field, 1});
  std::vector<Series> all;
  std::set<std::pair<std::string, double>> taken;
  for (std::size_t i = 0; i < systems.size(); ++i) {
    const double x = x_of(systems[i]).value_or(0);
    if (!taken.emplace(labels[i], x).second) {
      throw Error("several runs of '{}' have {}={}; choose among them with --where", labels[i], field.name(), x);
    }
    const auto known = std::ranges::find(all, labels[i], &Series::label);
    (known == all.end() ? all.emplace_back(labels[i]) : *known).add(x, systems[i], 0, input.spec.style);
    if (all.size() > Canvas::styles) {
      throw Error("this plot is legible with up to {} curves, and these runs make more; choose with --where",
                  Canvas::styles);
    }
  }
  for (Series& series : all) std::ranges::sort(series.points);
  const std::string& metric = input.spec.metrics.front().name;
  Canvas canvas(input.figure);
  describe_plot(canvas, names.of(metric), input, systems, {&field, 1});
  draw(canvas, std::move(all), names.heading(field), axis_title(metric, input.spec.style), true);
  if (without > 0) canvas.note(fmt::format("Not shown: {} without {}.", counted(without, "run"), field.name()));
  return canvas;
}

Canvas plot_against_time(const PlotInput& input) {
  std::vector<ScoredSystem> systems = systems_to_plot(input, 0);
  std::vector<double> seconds;
  std::set<std::string> devices;
  const std::size_t untimed = std::erase_if(systems, [&](const ScoredSystem& system) {
    std::vector<double> seeds;
    for (const StoredRun* run : system.runs) {
      const auto cost = input.reader.cost(*run);
      if (!cost) return true;
      seeds.push_back(cost->seconds);
      devices.insert(cost->devices.begin(), cost->devices.end());
    }
    seconds.push_back(mean_of(seeds));
    return false;
  });
  if (systems.empty()) throw Error("none of these runs was timed: their words come from files");

  std::vector<std::size_t> named(systems.size());
  std::iota(named.begin(), named.end(), 0);
  if (named.size() > Canvas::styles) named = unbeaten(systems, seconds);
  named.resize(std::min(named.size(), Canvas::styles));
  const DisplayNames& names = input.spec.style.names;
  const std::vector<std::string> labels = system_labels(systems, names);
  std::vector<Series> all;
  for (const std::size_t i : named) all.emplace_back(labels[i]).add(seconds[i], systems[i], 0, input.spec.style);
  Series others{counted(systems.size() - named.size(), "other run"), {}, {}, true};
  for (std::size_t i = 0; i < systems.size(); ++i) {
    if (std::ranges::count(named, i) == 0) others.add(seconds[i], systems[i], 0, input.spec.style);
  }
  if (!others.points.empty()) all.insert(all.begin(), others);

  const std::string& metric = input.spec.metrics.front().name;
  Canvas canvas(input.figure);
  describe_plot(canvas, names.of(metric), input, systems);
  draw(canvas, std::move(all), names.heading("seconds"), axis_title(metric, input.spec.style), false);
  canvas.note(fmt::format("Time is that of the model passes ({}) and of ranking, less what was cached then.",
                          fmt::join(devices, "; ")));
  if (untimed > 0) canvas.note(fmt::format("Not shown: {} from files.", counted(untimed, "run")));
  return canvas;
}

}  // namespace lexgrid
