#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "core/reporter.h"

namespace lexgrid {

struct WordCount {
  std::string word;
  double count = 0;
};

struct WordCounts {
  std::vector<WordCount> words;
  /// The size of the corpus in words: the sum of the counts, or a billion for a list of Zipf values.
  double total = 0;
};

/// Reads rows of a word and its count or Zipf value, below any titles. Among more columns, a header's names choose the
/// two. A row without a word is skipped with a warning. Throws, naming the line, for any other that it cannot read.
WordCounts read_word_counts(const std::filesystem::path& path, Reporter& reporter);

}  // namespace lexgrid
