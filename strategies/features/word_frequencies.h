#pragma once

#include <filesystem>
#include <string>
#include <string_view>
#include <unordered_map>

namespace lexgrid {

/// How common words are, without regard to case.
class WordFrequencies {
 public:
  /// Reads wordfreq's `.msgpack.gz`, or text with a word and its count on each line.
  explicit WordFrequencies(const std::filesystem::path& path);

  /// The word's share of all running words, and 0 for one that is not listed.
  double of(std::string_view word) const;

 private:
  std::unordered_map<std::string, double> shares_;
};

}  // namespace lexgrid
