#pragma once

#include <array>
#include <map>
#include <string>
#include <unordered_map>

namespace lexgrid {

/// The relative frequencies of a language's character 1- to 4-grams, in lowercase words wrapped as `^word$`.
class CharacterNgrams {
 public:
  static constexpr std::size_t orders = 4;
  using Features = std::array<float, orders>;

  /// Counts the n-grams of these words, each as often as it occurs.
  explicit CharacterNgrams(const std::map<std::string, double>& words);
  /// Reads what `encode` wrote.
  explicit CharacterNgrams(std::string_view encoded);

  std::string encode() const;

  /// Returns its share among the n-grams of its length, or 0 for one that was never seen.
  double share(const std::u32string& ngram) const;
  std::size_t size() const { return shares_.size(); }

  /// CENTAL's: for each n, the logarithm of the product of the shares of the word's m n-grams over m.
  Features features(std::string_view word) const;

 private:
  std::unordered_map<std::u32string, double> shares_;
};

}  // namespace lexgrid
