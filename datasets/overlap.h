#pragma once

#include <span>
#include <string>
#include <string_view>
#include <unordered_set>

#include "core/instance.h"

namespace lexgrid {

/// Sentences, matched by their letters and digits alone, since corpora differ in case, accents, spacing and quotes.
class SentenceSet {
 public:
  void add(std::span<const Instance> instances);
  bool has(std::string_view sentence) const { return sentences_.contains(essence_of(sentence)); }

  static std::string essence_of(std::string_view sentence);

 private:
  std::unordered_set<std::string> sentences_;
};

}  // namespace lexgrid
