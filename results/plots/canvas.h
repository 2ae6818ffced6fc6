#pragma once

#include <span>
#include <string>
#include <string_view>
#include <vector>

#include <fmt/format.h>

#include "results/plots/gnuplot.h"
#include "results/tables/latex_format.h"
#include "results/tables/marks.h"

namespace lexgrid {

using Lines = std::vector<std::string>;

/// A gnuplot script for a graph with a legend under it, and what its caption must say. Lengths are in ems.
class Canvas {
 public:
  static constexpr double line_height = 1.25;
  /// Each differs from the others in colour, dashes and marker.
  static constexpr std::size_t styles = 8;
  /// For what is shown in grey behind the rest.
  static constexpr std::size_t faint_style = styles + 1;

  /// The graph's margins and its height.
  struct Frame {
    double left = 0;
    double top = 0.8;
    double right = 1;
    double bottom = 3.6;
    /// It takes this unless the figure's height is given, and is never lower than `least_height`.
    double height = 0;
    double least_height = 0;
  };

  explicit Canvas(FigureStyle style) : style_(std::move(style)) {}

  double width() const { return style_.width / style_.font_size; }
  void set_frame(const Frame& frame) { frame_ = frame; }

  /// Users' text goes in through `quote` alone.
  template <typename... Arguments>
  void command(fmt::format_string<Arguments...> text, Arguments&&... arguments) {
    script_ += fmt::format(text, std::forward<Arguments>(arguments)...) + '\n';
  }

  /// Sets the range of the axis 'x' or 'y', with a margin and round ticks whose numbers do not touch. Call it once the
  /// frame is set.
  void set_range(char axis, double least, double most);
  /// Writes the lines around a point, given in gnuplot's coordinates. `how` is such as "right".
  void write(const Lines& lines, std::string_view position, std::string_view how);
  void set_axis_titles(std::string x_title, std::string y_title = "");
  /// Adds rows of numbers to the graph, drawn as `how` says: "using 1:2 with points", for example.
  void plot(std::span<const std::vector<double>> rows, std::string_view how);
  /// `style` counts from 1.
  void add_to_legend(std::size_t style, bool with_line, const std::string& label);

  /// Takes brief caveats, and returns their symbols for the end of a label. The caption explains them.
  std::string marks(const Caveats& caveats);
  /// Takes the brief caveats that hold for the whole figure. Returns the title of its scores, with a word for each.
  std::string marked_title(const std::string& title, const Caveats& caveats);
  /// A sentence for the suggested caption.
  void note(std::string text) { caption_.suggested.push_back(std::move(text)); }
  /// A sentence that every caption needs.
  void explain(std::string text) { caption_.legend.push_back(std::move(text)); }
  /// A line on where the numbers come from, which no reader of the paper needs.
  void record(std::string text) { provenance_.push_back(std::move(text)); }

  Caption caption() const;
  /// Its labels and its caption as one text.
  std::string texts() const;
  const Lines& provenance() const { return provenance_; }
  /// Throws as `draw_with_gnuplot` does, and where the figure's given size leaves the graph too little room.
  std::string render(PictureFormat format) const;

 private:
  struct LegendEntry {
    std::size_t style = 0;
    bool with_line = false;
    Lines lines;
    /// From the legend's top left corner.
    double left = 0;
    double top = 0;
  };

  /// Returns the entries at their places, in as many columns as fit.
  std::vector<LegendEntry> placed_legend() const;
  std::string annotations(std::span<const LegendEntry> legend, double graph_height, double height) const;

  FigureStyle style_;
  Frame frame_;
  std::string script_;
  std::string written_;
  std::string x_title_;
  std::string y_title_;
  std::vector<std::string> layers_;
  std::vector<LegendEntry> legend_;
  Symbols symbols_;
  Caption caption_;
  Lines provenance_;
};

/// The width of the widest line.
double width_of(const Lines& lines);

}  // namespace lexgrid
