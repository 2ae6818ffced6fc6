#pragma once

#include <filesystem>
#include <map>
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
  std::map<std::string, double> all() const { return {shares_.begin(), shares_.end()}; }

 private:
  std::unordered_map<std::string, double> shares_;
};

void check_word_frequencies(const std::filesystem::path& path, const std::string& language);

}  // namespace lexgrid
