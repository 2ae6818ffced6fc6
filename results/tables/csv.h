#pragma once

#include <string>
#include <string_view>

namespace lexgrid {

/// Quoted where need be. Text that a spreadsheet would run as a formula gets an apostrophe before it.
std::string csv_text(std::string_view text);

}  // namespace lexgrid
