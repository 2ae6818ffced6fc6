#include "results/plots/gnuplot.h"

#include <cmath>
#include <set>

#include <fmt/ranges.h>

#include "core/error.h"
#include "core/io/environment.h"
#include "core/io/process.h"
#include "core/language.h"
#include "core/text.h"

namespace lexgrid {
namespace {

/// The toolchain installs it, so that a picture does not depend on the fonts of a machine.
constexpr const char* default_font = "DejaVu Sans";

/// An SVG is drawn with the fonts of whoever opens it.
std::string font_for(const FigureStyle& page, PictureFormat format) {
  if (!page.font.empty()) return page.font;
  return format == PictureFormat::svg ? "sans-serif" : default_font;
}

/// Sets the terminal, and the variables that a script may use.
std::string terminal_for(const FigureStyle& page, PictureFormat format) {
  const auto font = [&](double scale) {
    return quote(fmt::format("{},{}", font_for(page, format), scale * page.font_size));
  };
  double marker = page.font_size * 0.064;
  std::string terminal;
  if (format == PictureFormat::svg) {
    // An SVG has two pixels to the point, to be legible on a screen.
    terminal = fmt::format("svg size {},{} font {} background 'white'", 2 * page.width, 2 * page.height, font(2));
    marker *= 1.4;
  } else if (format == PictureFormat::pdf) {
    // Cairo sets fonts at 96 to the inch.
    terminal =
        fmt::format("pdfcairo size {}in,{}in font {} fontscale 0.75", page.width / 72, page.height / 72, font(1));
  } else {
    constexpr double scale = 300.0 / 72;
    terminal = fmt::format("pngcairo size {},{} font {} fontscale {} linewidth {}", std::lround(scale * page.width),
                           std::lround(scale * page.height), font(1), 0.75 * scale, scale / 2);
    marker *= scale;
  }
  return fmt::format("set encoding utf8\nset terminal {} noenhanced\nmarker = {:e}\nset pointsize marker\nbold = {}\n",
                     terminal, marker,
                     quote(font_for(page, format) + (format == PictureFormat::svg ? " Bold" : ":Bold")));
}

/// Whether fontconfig, through which gnuplot finds its fonts, has one that fits. It is true where that cannot be asked.
bool has_font(const std::string& pattern) {
  const std::filesystem::path beside = std::filesystem::path(gnuplot_program()).replace_filename("fc-list");
  const auto families =
      output_of(beside.is_absolute() && exists(beside) ? beside.string() : "fc-list", {pattern, "family"});
  return !families || !trim(*families).empty();
}

void require_fonts(const std::string& script, const std::string& font) {
  if (!font.empty() && !has_font(":family=" + font)) throw Error("the font '{}' is not installed", font);
  std::set<char32_t> signs;
  for (const char32_t sign : to_code_points(repair_utf8(script))) {
    if (sign > '~' && !is_gap(sign) && !continues_word(sign) && sign != U'\u2060') signs.insert(sign);
  }
  std::string all = ":charset=";
  for (const char32_t sign : signs) all += fmt::format("{:x} ", static_cast<std::uint32_t>(sign));
  if (signs.empty() || has_font(all)) return;
  for (const char32_t sign : signs) {
    if (has_font(fmt::format(":charset={:x}", static_cast<std::uint32_t>(sign)))) continue;
    const std::string script_title = script_name(sign);
    const bool is_cjk = std::set<std::string>{"Han", "Hiragana", "Katakana", "Hangul"}.contains(script_title);
    const std::string family = script_title == "Common" ? "Symbols" : script_title;
    throw Error("no installed font has '{}' (U+{:04X}, {}); put one such as Noto Sans {} in ~/.fonts, or draw an SVG",
                to_utf8({&sign, 1}), static_cast<std::uint32_t>(sign), script_title, is_cjk ? "CJK" : family);
  }
}

/// Spaces take the place of an entry in a PDF, so that the offsets in the file stay right.
void blank_entry(std::string& pdf, std::string_view opening, std::string_view closing) {
  const std::size_t start = pdf.rfind(opening);
  const std::size_t end = pdf.find(closing, start);
  if (end != std::string::npos) pdf.replace(start, end + closing.size() - start, end + closing.size() - start, ' ');
}

bool is_whole(std::string_view picture, PictureFormat format) {
  if (format == PictureFormat::png) return picture.ends_with("IEND\xAE\x42\x60\x82");
  return picture.substr(picture.size() - std::min<std::size_t>(picture.size(), 16))
             .find(format == PictureFormat::pdf ? "%%EOF" : "</svg>") != std::string_view::npos;
}

}  // namespace

FigureStyle FigureStyle::with_preset(bool two_column) const {
  const FigureStyle preset =
      two_column ? FigureStyle{.width = 453, .font_size = 8} : FigureStyle{.width = 218, .font_size = 7};
  return {width > 0 ? width : preset.width, height, font_size > 0 ? font_size : preset.font_size, font};
}

std::string draw_with_gnuplot(const std::string& script, const FigureStyle& page, PictureFormat format) {
  if (format != PictureFormat::svg) require_fonts(script, page.font);
  const std::string program = gnuplot_program();
  // Cairo always dates a PDF. With these it writes the date uncompressed, and always at the same length.
  auto picture = output_of("sh", {"-c", R"(CAIRO_DEBUG_PDF=1 TZ=UTC exec "$0" --default-settings)", program},
                           terminal_for(page, format) + script + "unset output\n");
  // It can end without an error after half a picture.
  if (!picture || !is_whole(*picture, format))
    throw Error("cannot draw the plot: {} is missing or has failed", program);
  if (format == PictureFormat::pdf) {
    blank_entry(*picture, "/CreationDate (", ")");
    // No plot is transparent, and pdfTeX warns of a page on which two pictures say how they would be.
    blank_entry(*picture, "/Group <<", ">>");
  }
  return *picture;
}

std::string gnuplot_program() {
  for (const std::filesystem::path& path : {beside_program("lib/lexgrid/toolchain/bin/gnuplot"),
                                            beside_program("bin/gnuplot"), std::filesystem::path(GNUPLOT_PROGRAM)}) {
    if (std::error_code absent; path.is_absolute() && exists(path, absent)) return path;
  }
  return "gnuplot";
}

std::string quote(const std::string& text) {
  // Within single quotes gnuplot expands no escape, no macro and no command in backticks.
  std::string quoted = "'";
  for (const char sign : on_one_line(text)) {
    // It would copy "&#x" into an SVG as the start of an entity, so an invisible joiner parts the signs.
    if (sign == '#' && quoted.ends_with('&')) quoted += "\u2060";
    // It misreads a doubled apostrophe at the start of a string, or after another.
    quoted += sign == '\'' ? R"('."'".')" : std::string(1, sign);
  }
  return quoted + '\'';
}

}  // namespace lexgrid
