#pragma once

#include <string>
#include <vector>

namespace lexgrid {

using TextRow = std::vector<std::string>;

/// Lines with their columns aligned to the left. A row's last cell may run past its column.
std::string align_columns(const std::vector<TextRow>& rows, const std::string& indent = "");

}  // namespace lexgrid
