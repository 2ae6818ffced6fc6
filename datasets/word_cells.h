#pragma once

#include <span>
#include <string>

#include "datasets/rows.h"

namespace lexgrid {

/// Throws where the rows' words are plainly in another layout, which would be scored without complaint and wrongly:
/// a column of numbers, words joined to numbers, or several words in a cell.
void require_plain_words(std::span<const Row> rows, const std::string& file);

}  // namespace lexgrid
