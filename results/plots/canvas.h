#pragma once

#include <span>
#include <string>
#include <string_view>
#include <vector>

#include <fmt/format.h>

#include "results/selection/caveat.h"
#include "results/tables/footnotes.h"

namespace lexgrid {

enum class PictureFormat { svg, pdf };

/// A gnuplot script for a picture one column wide: a graph, then a legend, then notes. Lengths are in points.
class Canvas {
 public:
  static constexpr double width = 219;
  static constexpr double line_height = 8.5;
  /// Each differs from the others in colour, dashes and marker.
  static constexpr std::size_t styles = 8;
  /// For what is shown in grey behind the rest.
  static constexpr std::size_t faint_style = styles + 1;

  struct Frame {
    double left = 32;
    double top = 6;
    double height = 110;
    /// For the axis under the graph.
    double bottom = 29;
  };

  explicit Canvas(const Frame& frame) : frame_(frame) {}

  /// Users' text goes in through `quote` alone.
  template <typename... Arguments>
  void command(fmt::format_string<Arguments...> text, Arguments&&... arguments) {
    script_ += fmt::format(text, std::forward<Arguments>(arguments)...) + '\n';
  }

  void set_graph_height(double height) { frame_.height = height; }
  /// With a margin, and few enough ticks that their numbers do not touch.
  void set_x_range(double least, double most);
  /// Adds rows of numbers to the graph, drawn as `how` says: "using 1:2 with points", for example.
  void plot(std::span<const std::vector<double>> rows, std::string_view how);
  /// `style` counts from 1.
  void add_to_legend(std::size_t style, bool with_line, const std::string& label);
  /// Such as " [1]", for the end of a label. Their sentences go among the notes.
  std::string marks(const Caveats& caveats);
  void note(std::string text) { notes_.push_back(std::move(text)); }

  /// Throws where gnuplot is missing or fails.
  std::string render(PictureFormat format) const;

 private:
  struct LegendEntry {
    std::size_t style = 0;
    bool with_line = false;
    std::vector<std::string> lines;
  };

  std::string annotations(std::span<const std::string> note_lines, double height, double scale) const;

  Frame frame_;
  std::string script_;
  std::vector<std::string> layers_;
  std::vector<LegendEntry> legend_;
  Footnotes footnotes_;
  std::vector<std::string> notes_;
};

/// A gnuplot string that shows these lines, whatever they hold.
std::string quote(std::span<const std::string> lines);
std::string quote(const std::string& text);

/// Lines that fit in `width` points, broken after spaces and signs where possible.
std::vector<std::string> wrap(std::string_view text, double width);

/// The one that was installed with lexgrid, else the one that it was built with, else any on the PATH.
std::string gnuplot_program();

}  // namespace lexgrid
