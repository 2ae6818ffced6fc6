#pragma once

#include <algorithm>
#include <set>
#include <string>
#include <unordered_map>

#include "core/parameters.h"
#include "core/runtime.h"
#include "lexicon/dela.h"

namespace lexgrid {

/// All that a dictionary says of a word out of context, in lowercase. A phrase is read by its first word.
struct Readings {
  /// Whether the dictionary lists the word, or each word of the phrase.
  bool is_listed = false;
  /// A word without a listed lemma is its own lemma. The lemma of a phrase keeps the words after the first.
  std::set<std::string> lemmas;
  std::set<std::string> categories;
  /// Each form is a category and an inflection code.
  std::set<std::pair<std::string, std::string>> forms;
};

/// A dictionary that remembers its answers.
class ReadingsOf {
 public:
  /// Returns the one instance that the runtime keeps for the parameter `dictionary`.
  static const ReadingsOf& shared(const Parameters& parameters, Runtime& runtime);

  explicit ReadingsOf(const std::filesystem::path& dictionary, std::string language = {})
      : dela_(load_dela(dictionary)), language_(std::move(language)) {}

  const Readings& operator()(const std::string& phrase) const;

 private:
  std::vector<DelaEntry> entries_of(std::string_view small) const;

  std::unique_ptr<Dela> dela_;
  std::string language_;
  mutable std::unordered_map<std::string, Readings> known_;
};

template <typename Item>
std::size_t count_shared(const std::set<Item>& first, const std::set<Item>& second) {
  return static_cast<std::size_t>(
      std::ranges::count_if(first, [&](const Item& item) { return second.contains(item); }));
}

}  // namespace lexgrid
