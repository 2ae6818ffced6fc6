#pragma once

#include "core/io/rows/rows.h"
#include "core/reporter.h"

namespace lexgrid {

/// Turns each row's cells into its words: splits a cell that lists several, and empties one that marks a missing word,
/// such as "-" or "n/a". Throws where most rows' cells are in a layout that would be scored wrongly: numbers among the
/// words, words joined to numbers, or words that spaces alone may separate.
void read_word_cells(RowFile& file, const RowFormat& format, Reporter& reporter);

}  // namespace lexgrid
