#pragma once

#include <span>
#include <string>

#include "core/reporter.h"
#include "core/rows/rows.h"

namespace lexgrid {

/// Throws where most rows' words are in another layout, which would be scored without complaint and wrongly: numbers
/// among them, words joined to numbers, or several in a cell. A file too short to show a layout gets a warning.
/// Also throws for rows that are filled up with a mark such as NA, and warns of what seems a column of notes.
void require_plain_words(std::span<const Row> rows, const std::string& file, Reporter& reporter);

}  // namespace lexgrid
