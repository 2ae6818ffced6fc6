#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "core/io/rows/rows.h"

// Words ranked by simplicity: SemEval-2012's, and the corpora that CENTAL made of it.
namespace lexgrid {

struct RankedWord {
  std::string word;
  /// From 0 for the simplest. Words may tie.
  std::size_t rank = 0;

  bool operator==(const RankedWord&) const = default;
};

using WordRanking = std::vector<RankedWord>;

/// From lines such as `Sentence 2 rankings: {clear} {light, well-lit}`, or from CENTAL's rows. Leaves out rankings that
/// order no two words.
std::vector<WordRanking> read_rankings(const std::filesystem::path& path);

/// CENTAL's rows: a sentence with its target between marks, perhaps the target again, then words from the simplest on.
/// Each row is without its marks, and has the offset of the first marked word. One without marks has no target.
std::vector<Row> marked_rows(Table table);

}  // namespace lexgrid
