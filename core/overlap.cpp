#include "core/overlap.h"

#include <algorithm>

#include "core/text.h"

namespace lexgrid {

namespace {

std::vector<std::string> sorted_words(std::string_view sentence) {
  std::vector<std::string> words;
  for (const std::string_view token : split_into_tokens(sentence)) words.push_back(SentenceSet::essence_of(token));
  std::erase(words, "");
  std::ranges::sort(words);
  return words;
}

}  // namespace

void SentenceSet::add(std::span<const Instance> instances) {
  for (const Instance& instance : instances) {
    sentences_.insert(essence_of(instance.sentence));
    words_by_target_[essence_of(instance.target)].push_back(sorted_words(instance.sentence));
  }
}

bool SentenceSet::has(const Instance& instance) const {
  if (sentences_.contains(essence_of(instance.sentence))) return true;
  const auto others = words_by_target_.find(essence_of(instance.target));
  if (others == words_by_target_.end()) return false;
  const std::vector<std::string> words = sorted_words(instance.sentence);
  return std::ranges::any_of(others->second, [&](const std::vector<std::string>& other) {
    std::vector<std::string_view> shared;
    std::ranges::set_intersection(words, other, std::back_inserter(shared));
    return 5 * shared.size() >= 4 * std::min(words.size(), other.size()) && shared.size() > 5;
  });
}

std::string SentenceSet::essence_of(std::string_view sentence) {
  std::u32string kept = to_code_points(lowercase(decompose(sentence)));
  std::erase_if(kept, [](char32_t character) { return !is_letter(character) && !is_digit(character); });
  return to_utf8(kept);
}

}  // namespace lexgrid
