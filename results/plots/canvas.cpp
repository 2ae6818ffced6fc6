#include "results/plots/canvas.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <utility>

#include <fmt/ranges.h>

#include "core/error.h"
#include "results/plots/text_width.h"

namespace lexgrid {
namespace {

constexpr double line_sample = 3;
constexpr double point_sample = 1.3;
constexpr double legend_gap = 0.9;

/// Okabe and Ito's colours, which colour-blind readers can tell apart, without the yellow.
constexpr std::array colours{"#000000", "#0072B2", "#D55E00", "#009E73", "#CC79A7", "#E69F00", "#56B4E9", "#666666"};
constexpr std::array markers{7, 5, 9, 13, 11, 15, 4, 3};
constexpr std::array dashes{"solid", "(9,5)", "(3,4)", "(12,4,2,4)", "(18,6)", "(5,9)", "(12,4,2,4,2,4)", "(5,4)"};

std::string line_styles() {
  std::string text;
  for (std::size_t i = 0; i < Canvas::styles; ++i) {
    text += fmt::format("set style line {} linecolor rgb '{}' linewidth 1.8 dashtype {} pointtype {}\n", i + 1,
                        colours.at(i), dashes.at(i), markers.at(i));
  }
  return text +
         fmt::format("set style line {} linecolor rgb '#777777' linewidth 1.5 pointtype 6\n", Canvas::faint_style);
}

/// A letter needs brackets to be told from the label that it follows.
std::string shown_symbol(const std::string& symbol) {
  return symbol.front() >= 'a' && symbol.front() <= 'z' ? '[' + symbol + ']' : symbol;
}

}  // namespace

void Canvas::set_range(char axis, double least, double most) {
  const double margin = most > least ? (most - least) / 25 : std::max(std::abs(most) / 10, 0.1);
  const double span = most - least + 2 * margin;
  const double room = axis == 'x' ? width() - frame_.left - frame_.right : frame_.height;
  constexpr double most_ticks = 10;
  for (auto exponent = static_cast<int>(std::floor(std::log10(span / most_ticks)));; ++exponent) {
    const int decimals = std::max(0, -exponent);
    const double label = axis == 'x' ? text_width(fmt::format("{:.{}f}", most + margin, decimals)) : line_height;
    for (const int digit : {1, 2, 5}) {
      const double step = digit * std::pow(10, exponent);
      if (span / step > std::clamp(room / (label + 0.8), 2.0, most_ticks)) continue;
      return command("set {0}range [{1:e}:{2:e}]\nset {0}tics {3:e} format '%.{4}f'", axis, least - margin,
                     most + margin, step, decimals);
    }
  }
}

void Canvas::write(const Lines& lines, std::string_view position, std::string_view how) {
  written_ += fmt::format("{}\n", fmt::join(lines, " "));
  // Each line is a label of its own, since the formats differ in how they space the lines of one.
  for (std::size_t i = 0; i < lines.size(); ++i) {
    const double lift = line_height * (static_cast<double>(lines.size() - 1) / 2 - static_cast<double>(i));
    command("set label {} at {} front {} offset screen 0, screen {:e} * em", quote(lines[i]), position, how, lift);
  }
}

void Canvas::set_axis_titles(std::string x_title, std::string y_title) {
  x_title_ = std::move(x_title);
  y_title_ = std::move(y_title);
}

void Canvas::plot(std::span<const std::vector<double>> rows, std::string_view how) {
  const std::string block = fmt::format("$layer{}", layers_.size());
  command("{} << END", block);
  for (const std::vector<double>& row : rows) command("{}", fmt::join(row, " "));
  command("END");
  layers_.push_back(fmt::format("{} {}", block, how));
}

void Canvas::add_to_legend(std::size_t style, bool with_line, const std::string& label) {
  written_ += label + '\n';
  legend_.push_back({style, with_line, wrap(label, width() - line_sample - legend_gap)});
}

std::string Canvas::marks(const Caveats& caveats) {
  std::string text;
  for (const std::string& symbol : symbols_.of(caveats)) text += shown_symbol(symbol);
  return text;
}

std::string Canvas::marked_title(const std::string& title, const Caveats& caveats) {
  Lines kinds;
  for (const Caveat& caveat : caveats) {
    explain(caveat.note);
    if (caveat.kind != "mean" && caveat.kind != "unanswered") add_once(kinds, caveat.kind);
  }
  return kinds.empty() ? title : fmt::format("{} ({})", title, fmt::join(kinds, ", "));
}

std::string Canvas::texts() const {
  return written_ + caption().text();
}

Caption Canvas::caption() const {
  Caption made = caption_;
  for (const auto& [symbol, sentence] : symbols_.meanings())
    made.legend.push_back(shown_symbol(symbol) + ' ' + sentence);
  return made;
}

std::vector<Canvas::LegendEntry> Canvas::placed_legend() const {
  const double sample = std::ranges::any_of(legend_, &LegendEntry::with_line) ? line_sample : point_sample;
  std::vector<LegendEntry> placed = legend_;
  for (std::size_t columns = placed.size(); columns > 0; --columns) {
    const std::size_t rows = (placed.size() + columns - 1) / columns;
    double left = 0;
    for (std::size_t first = 0; first < placed.size(); first += rows) {
      double top = 0;
      double widest = 0;
      for (LegendEntry& entry : std::span(placed).subspan(first, std::min(rows, placed.size() - first))) {
        entry.left = left + sample;
        entry.top = std::exchange(top, top + line_height * static_cast<double>(entry.lines.size()));
        widest = std::max(widest, width_of(entry.lines));
      }
      left += sample + widest + legend_gap;
    }
    const double slack = width() - left + legend_gap;
    if (slack < 0 && columns > 1) continue;
    for (LegendEntry& entry : placed) entry.left += std::max(slack, 0.0) / 2;
    break;
  }
  return placed;
}

std::string Canvas::annotations(std::span<const LegendEntry> legend, double graph_height, double height) const {
  const auto at = [&](double left, double top) {
    return fmt::format("screen {:e}, screen {:e}", left / width(), 1 - top / height);
  };
  const double legend_top = frame_.top + graph_height + frame_.bottom + line_height / 2;
  const double half_title = text_width(x_title_) / 2;
  const double middle =
      std::max(std::min((frame_.left + width() - frame_.right) / 2, width() - half_title), half_title);
  std::string text =
      fmt::format("set label {} at {} center\n", quote(x_title_), at(middle, legend_top - 1.35 * line_height));
  const Lines y_lines = wrap(y_title_, graph_height + frame_.top + 1);
  for (std::size_t i = 0; i < y_lines.size(); ++i) {
    text += fmt::format("set label {} at {} center rotate by 90\n", quote(y_lines[i]),
                        at(0.7 + line_height * static_cast<double>(i), frame_.top + graph_height / 2));
  }
  const double sample = std::ranges::any_of(legend, &LegendEntry::with_line) ? line_sample : point_sample;
  for (const auto& [style, with_line, lines, left, top] : legend) {
    const double depth = legend_top + top;
    if (with_line) {
      text += fmt::format("set arrow from {} to {} nohead linestyle {}\n", at(left - sample + 0.1, depth),
                          at(left - 0.4, depth), style);
    }
    text += fmt::format("set label '' at {} point linestyle {}\n", at(left - sample / 2 - 0.15, depth), style);
    for (std::size_t i = 0; i < lines.size(); ++i)
      text +=
          fmt::format("set label {} at {}\n", quote(lines[i]), at(left, depth + line_height * static_cast<double>(i)));
  }
  return text;
}

std::string Canvas::render(PictureFormat format) const {
  const std::vector<LegendEntry> legend = placed_legend();
  double legend_height = 0;
  for (const LegendEntry& entry : legend)
    legend_height = std::max(legend_height, entry.top + line_height * static_cast<double>(entry.lines.size()) + 0.2);
  const double fixed = frame_.top + frame_.bottom + legend_height;
  const double points = style_.height > 0 ? style_.height : std::ceil((fixed + frame_.height) * style_.font_size);
  const double height = points / style_.font_size;
  if (height - fixed < frame_.least_height) {
    throw Error("this plot needs a height of {}pt or more; raise --height, or lower --font-size",
                std::ceil((fixed + frame_.least_height) * style_.font_size));
  }
  const std::string script = fmt::format(R"(unset key
set border 3
set tics nomirror out scale 0.5
set lmargin at screen {}
set rmargin at screen {}
set tmargin at screen {}
set bmargin at screen {}
em = {:e}
{}{}{}plot {}
)",
                                         frame_.left / width(), 1 - frame_.right / width(), 1 - frame_.top / height,
                                         (frame_.bottom + legend_height) / height, 1 / height, line_styles(), script_,
                                         annotations(legend, height - fixed, height), fmt::join(layers_, ", "));
  return draw_with_gnuplot(script, {style_.width, points, style_.font_size, style_.font}, format);
}

double width_of(const Lines& lines) {
  double widest = 0;
  for (const std::string& line : lines) widest = std::max(widest, text_width(line));
  return widest;
}

}  // namespace lexgrid
