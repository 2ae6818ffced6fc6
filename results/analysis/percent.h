#pragma once

#include <cstddef>
#include <string>

#include <fmt/format.h>

namespace lexgrid {

/// Returns the share as in "3.35%". A share of nothing is empty, which a sheet shows as a missing value.
inline std::string percent(std::size_t part, std::size_t whole) {
  return whole == 0 ? "" : fmt::format("{:.2f}%", 100.0 * static_cast<double>(part) / static_cast<double>(whole));
}

}  // namespace lexgrid
