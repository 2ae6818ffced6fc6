#pragma once

#include <span>
#include <string>
#include <string_view>
#include <unordered_map>
#include <unordered_set>
#include <vector>

#include "core/instance.h"

namespace lexgrid {

/// The sentences of a dataset, to be found again in a corpus that differs in case, accents, spacing or quotes.
class SentenceSet {
 public:
  void add(std::span<const Instance> instances);

  /// Whether one has the same letters and digits, or the same target and four fifths of the words, as happens where a
  /// corpus has garbled some.
  bool has(const Instance& instance) const;

  static std::string essence_of(std::string_view sentence);

 private:
  std::unordered_set<std::string> sentences_;
  std::unordered_map<std::string, std::vector<std::vector<std::string>>> words_by_target_;
};

}  // namespace lexgrid
