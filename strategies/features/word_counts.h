#pragma once

#include <filesystem>
#include <string>
#include <vector>

namespace lexgrid {

struct WordCount {
  std::string word;
  double count = 0;
};

/// Lines of a word and its count, below any titles and a header. Throws, naming the line, for any other.
std::vector<WordCount> read_word_counts(const std::filesystem::path& path);

}  // namespace lexgrid
