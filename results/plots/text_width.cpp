#include "results/plots/text_width.h"

#include <algorithm>

#include "core/text.h"

namespace lexgrid {
namespace {

/// These are the widths of DejaVu Sans, the widest of the common fonts.
double character_width(char32_t sign) {
  const auto is_among = [&](std::u32string_view signs) { return signs.find(sign) != std::u32string_view::npos; };
  if (is_among(U" ijlIJ.,:;'|/")) return 0.31;
  if (is_among(U"ftr-()[]!")) return 0.39;
  if (is_among(U"cszLFT*_†‡§")) return 0.55;
  if (is_among(U"mwMW@%=+<>#&") || is_unspaced(sign) || sign > U'\u2E7F') return 0.98;
  if (sign >= 'A' && sign <= 'Z') return 0.72;
  return sign > U'\u024F' ? 0.72 : 0.63;
}

}  // namespace

double text_width(std::string_view text) {
  double width = 0;
  for (const char32_t sign : to_code_points(repair_utf8(text))) width += character_width(sign);
  return width;
}

std::vector<std::string> wrap(std::string_view text, double width) {
  const std::u32string whole = to_code_points(repair_utf8(text));
  std::vector<std::string> lines;
  for (std::u32string_view rest = whole; !rest.empty();) {
    std::size_t length = 1;
    for (double taken = character_width(rest.front()); length < rest.size(); ++length) {
      taken += character_width(rest[length]);
      if (taken > width + 1e-9) break;
    }
    if (length < rest.size()) {
      const std::size_t comma = rest.substr(0, length + 1).rfind(U", ");
      const bool by_comma = comma != std::u32string_view::npos && comma >= length / 2;
      const std::size_t space = by_comma ? comma + 1 : rest.substr(0, length + 1).rfind(U' ');
      const std::size_t sign = rest.substr(0, length).find_last_of(U",(+-_/=");
      const bool by_space =
          space != std::u32string_view::npos && (space >= length / 3 || sign == std::u32string_view::npos);
      length = std::min(by_space ? space : sign, length - (by_space ? 0 : 1)) + 1;
    }
    lines.emplace_back(trim(to_utf8(rest.substr(0, length))));
    rest.remove_prefix(length);
  }
  if (lines.empty()) lines.emplace_back();
  return lines;
}

}  // namespace lexgrid
