#pragma once

#include <string>

// Running gnuplot, which draws every plot.
namespace lexgrid {

enum class PictureFormat { svg, pdf, png };

/// What a user may set of a figure's looks. Lengths are in points, and 0 leaves one to the preset or to the contents.
struct FigureStyle {
  double width = 0;
  double height = 0;
  double font_size = 0;
  /// Empty for the default.
  std::string font;

  /// Fills in the width and the font size of one column, or of two, on a page of the ACL's.
  FigureStyle with_preset(bool two_column) const;
};

/// Runs the script on a page whose lengths are all set, and returns the picture. In the script, `bold` is the bold font
/// and `marker` the size of a point. The same arguments give the same bytes. Throws where gnuplot is missing or fails,
/// and where no installed font can draw the script's text into a PDF or a PNG.
std::string draw_with_gnuplot(const std::string& script, const FigureStyle& page, PictureFormat format);

/// A gnuplot string that shows this text on one line, whatever it holds.
std::string quote(const std::string& text);

/// The one that was installed with lexgrid, else the one that it was built with, else any on the PATH.
std::string gnuplot_program();

}  // namespace lexgrid
