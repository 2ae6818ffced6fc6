#pragma once

#include <filesystem>
#include <map>
#include <string>
#include <string_view>
#include <unordered_map>

#include "core/parameters.h"
#include "core/runtime.h"

namespace lexgrid {

/// How common words are, without regard to case.
class WordFrequencies {
 public:
  /// Declares the parameter `list`.
  static ParameterSpec parameter();
  static const WordFrequencies& shared(const Parameters& parameters, Runtime& runtime);

  /// Reads wordfreq's `.msgpack.gz`, or a table of words and their counts or Zipf values.
  WordFrequencies(const Resource& list, Reporter& reporter);

  /// The word's share of all running words, and 0 for one that is not listed.
  double of(std::string_view word) const;
  /// The logarithm of its count in a billion words, to two decimals as in wordfreq. It is 0 at least.
  double zipf(std::string_view word) const;
  /// For several words, as wordfreq estimates it: a little below that of the rarest.
  double zipf_of_phrase(std::string_view phrase) const;
  /// For a candidate: `of` it, or where a phrase or a hyphenated word is not listed, the estimate from its parts.
  double of_candidate(std::string_view candidate) const;
  /// Returns the share of every word, by its caseless form.
  std::map<std::string, double> all() const { return {shares_.begin(), shares_.end()}; }
  /// Returns the list's most frequent spelling of a caseless form.
  std::string spelling(const std::string& form) const;

 private:
  std::string language_;
  std::unordered_map<std::string, double> shares_;
  /// Holds only the spellings that differ from their caseless form.
  std::unordered_map<std::string, std::string> spellings_;
};

/// Returns the Zipf value of a share of all running words.
double zipf_of(double share);

void check_word_frequencies(const std::filesystem::path& path, const std::string& language);

}  // namespace lexgrid
