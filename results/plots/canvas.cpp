#include "results/plots/canvas.h"

#include <algorithm>
#include <array>
#include <cmath>

#include <fmt/ranges.h>

#include "core/error.h"
#include "core/io/environment.h"
#include "core/io/process.h"
#include "core/text.h"

namespace lexgrid {
namespace {

constexpr double font_size = 7;
constexpr double note_size = 6;
constexpr double note_height = 7.5;
/// A little above the mean of the widest common sans-serif.
constexpr double character_width = 0.56 * font_size;
constexpr double legend_indent = 26;
constexpr double right_margin = 8;

/// Okabe and Ito's colours, which colour-blind readers can tell apart, without the yellow.
constexpr std::array colours{"#000000", "#0072B2", "#D55E00", "#009E73", "#CC79A7", "#E69F00", "#56B4E9", "#666666"};
constexpr std::array markers{7, 5, 9, 13, 11, 15, 4, 3};
constexpr std::array dashes{"solid", "(9,5)", "(3,4)", "(12,4,2,4)", "(18,6)", "(5,9)", "(12,4,2,4,2,4)", "(5,4)"};

/// An SVG has two pixels to the point, to be legible on a screen.
double scale_of(PictureFormat format) {
  return format == PictureFormat::svg ? 2 : 1;
}

std::string terminal_for(PictureFormat format, double height) {
  const double scale = scale_of(format);
  if (format == PictureFormat::svg) {
    return fmt::format("svg noenhanced size {},{} font 'sans-serif,{}' background 'white'\nset pointsize 0.62",
                       scale * Canvas::width, scale * height, scale * font_size);
  }
  // Cairo sets fonts at 96 to the inch.
  return fmt::format("pdfcairo noenhanced size {}in,{}in font 'sans,{}' fontscale 0.75\nset pointsize 0.45",
                     Canvas::width / 72, height / 72, font_size);
}

std::string line_styles() {
  std::string text;
  for (std::size_t i = 0; i < Canvas::styles; ++i) {
    text += fmt::format("set style line {} linecolor rgb '{}' linewidth 1.8 dashtype {} pointtype {}\n", i + 1,
                        colours.at(i), dashes.at(i), markers.at(i));
  }
  return text +
         fmt::format("set style line {} linecolor rgb '#777777' linewidth 1.5 pointtype 6\n", Canvas::faint_style);
}

}  // namespace

void Canvas::set_x_range(double least, double most) {
  const double margin = most > least ? (most - least) / 25 : std::max(std::abs(most) / 10, 0.1);
  const double rough = (most - least + 2 * margin) / 6;
  const double power = std::pow(10, std::floor(std::log10(rough)));
  constexpr std::array steps{1, 2, 5, 10};
  const int step = *std::ranges::lower_bound(steps, std::min(rough / power, 10.0));
  command("set xrange [{:e}:{:e}]\nset xtics {:e}", least - margin, most + margin, step * power);
}

void Canvas::plot(std::span<const std::vector<double>> rows, std::string_view how) {
  const std::string block = fmt::format("$layer{}", layers_.size());
  command("{} << END", block);
  for (const std::vector<double>& row : rows) command("{}", fmt::join(row, " "));
  command("END");
  layers_.push_back(fmt::format("{} {}", block, how));
}

void Canvas::add_to_legend(std::size_t style, bool with_line, const std::string& label) {
  legend_.push_back({style, with_line, wrap(label, width - legend_indent)});
}

std::string Canvas::marks(const Caveats& caveats) {
  std::string text;
  for (const Caveat& caveat : caveats) text += footnotes_.mark(caveat.note);
  return text.empty() ? text : ' ' + text;
}

std::string Canvas::annotations(std::span<const std::string> note_lines, double height, double scale) const {
  double depth = frame_.top + frame_.height + frame_.bottom + line_height / 2;
  const auto at = [&](double left) { return fmt::format("screen {}, screen {}", left / width, 1 - depth / height); };
  std::string text;
  for (const auto& [style, with_line, lines] : legend_) {
    if (with_line)
      text += fmt::format("set arrow from {} to {} nohead linestyle {}\n", at(2), at(legend_indent - 4), style);
    text += fmt::format("set label '' at {} point linestyle {}\n", at(legend_indent / 2 - 1), style);
    for (const std::string& line : lines) {
      text += fmt::format("set label {} at {}\n", quote(line), at(legend_indent));
      depth += line_height;
    }
  }
  depth += 2;
  for (const std::string& line : note_lines) {
    text +=
        fmt::format("set label {} at {} font ',{}' textcolor rgb '#333333'\n", quote(line), at(2), scale * note_size);
    depth += note_height;
  }
  return text;
}

std::string Canvas::render(PictureFormat format) const {
  std::vector<std::string> note_lines;
  const auto add_note = [&](const std::string& text) {
    std::ranges::move(wrap(text, (width - 2) * font_size / note_size), std::back_inserter(note_lines));
  };
  for (std::size_t i = 0; i < footnotes_.notes().size(); ++i)
    add_note(fmt::format("[{}] {}", i + 1, footnotes_.notes()[i]));
  std::ranges::for_each(notes_, add_note);
  double height = frame_.top + frame_.height + frame_.bottom + 4 + note_height * static_cast<double>(note_lines.size());
  for (const LegendEntry& entry : legend_) height += line_height * static_cast<double>(entry.lines.size());
  height = std::ceil(height);

  const std::string script =
      fmt::format(R"(set encoding utf8
set terminal {}
unset key
set border 3
set tics nomirror out scale 0.5
set lmargin at screen {}
set rmargin at screen {}
set tmargin at screen {}
set bmargin at screen {}
{}{}{}plot {}
unset output
)",
                  terminal_for(format, height), frame_.left / width, 1 - right_margin / width, 1 - frame_.top / height,
                  1 - (frame_.top + frame_.height) / height, line_styles(), script_,
                  annotations(note_lines, height, scale_of(format)), fmt::join(layers_, ", "));
  const std::string program = gnuplot_program();
  const auto picture = output_of(program, {"--default-settings"}, script);
  // It can end without an error after half a picture.
  if (!picture || !trim_end(*picture).ends_with(format == PictureFormat::pdf ? "%%EOF" : "</svg>"))
    throw Error("cannot draw the plot: {} is missing or has failed", program);
  return *picture;
}

std::string gnuplot_program() {
  for (const std::filesystem::path& path : {beside_program("lib/lexgrid/toolchain/bin/gnuplot"),
                                            beside_program("bin/gnuplot"), std::filesystem::path(GNUPLOT_PROGRAM)}) {
    if (std::error_code absent; path.is_absolute() && exists(path, absent)) return path;
  }
  return "gnuplot";
}

std::string quote(std::span<const std::string> lines) {
  // Within single quotes gnuplot expands no escape, no macro and no command in backticks.
  std::string text = "'";
  for (const std::string& line : lines) {
    if (&line != lines.data()) text += R"('."\n".')";
    for (const char sign : on_one_line(line)) {
      // It would copy "&#x" into an SVG as the start of an entity, so an invisible joiner parts the signs.
      if (sign == '#' && text.ends_with('&')) text += "\u2060";
      // It misreads a doubled apostrophe at the start of a string, or after another.
      text += sign == '\'' ? R"('."'".')" : std::string(1, sign);
    }
  }
  return text + '\'';
}

std::string quote(const std::string& text) {
  return quote({&text, 1});
}

std::vector<std::string> wrap(std::string_view text, double width) {
  const auto most = std::max<std::size_t>(static_cast<std::size_t>(width / character_width), 1);
  const std::u32string whole = to_code_points(repair_utf8(text));
  std::vector<std::string> lines;
  for (std::u32string_view rest = whole; !rest.empty();) {
    std::size_t length = rest.size();
    if (length > most) {
      const std::size_t space = rest.substr(0, most + 1).rfind(U' ');
      const std::size_t sign = rest.substr(0, most).find_last_of(U",(+-_/=");
      const bool by_space =
          space != std::u32string_view::npos && (space >= most / 2 || sign == std::u32string_view::npos);
      length = std::min(by_space ? space : sign, most - (by_space ? 0 : 1)) + 1;
    }
    lines.emplace_back(trim(to_utf8(rest.substr(0, length))));
    rest.remove_prefix(length);
  }
  if (lines.empty()) lines.emplace_back();
  return lines;
}

}  // namespace lexgrid
