#pragma once

#include <string>
#include <string_view>
#include <vector>

// gnuplot does not tell how wide a text is, so the layout estimates that, a little generously. Widths are in ems.
namespace lexgrid {

double text_width(std::string_view text);

/// Lines that fit in `width`, broken after spaces and signs where possible. There is at least one.
std::vector<std::string> wrap(std::string_view text, double width);

}  // namespace lexgrid
