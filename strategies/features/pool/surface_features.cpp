#include <algorithm>
#include <ranges>

#include "core/text.h"
#include "lexicon/word_frequencies.h"
#include "strategies/features/pool/groups.h"
#include "strategies/features/repetition.h"

namespace lexgrid {
namespace {

using enum FeatureTable::Trend;

double common_start(auto first, auto second) {
  return static_cast<double>(std::ranges::mismatch(first, second).in1 - first.begin());
}

/// Dice's coefficient over pairs of letters.
double spelling_overlap(std::u32string_view first, std::u32string_view second) {
  double shared = 0;
  for (std::size_t i = 0; i + 1 < first.size(); ++i)
    shared += second.find(first.substr(i, 2)) == std::u32string_view::npos ? 0 : 1;
  return 2 * shared / static_cast<double>(std::max<std::size_t>(3, first.size() + second.size()) - 2);
}

void add_spelling(const Pool& pool, FeatureTable& table) {
  const std::u32string target = to_code_points(lowercase_in(pool.instance.target, pool.instance.language));
  std::vector<std::u32string> words(pool.words.size());
  std::ranges::transform(pool.words, words.begin(), [&](const std::string& word) {
    return to_code_points(lowercase_in(word, pool.instance.language));
  });
  const std::vector<bool> repeated = repeats(pool.instance, pool.candidates);
  table.add("spelling: letters", any, [&](std::size_t i) { return static_cast<double>(words[i].size()); });
  table.add("spelling: spaces", any,
            [&](std::size_t i) { return static_cast<double>(std::ranges::count(words[i], U' ')); });
  table.add("spelling: start shared with the target", any,
            [&](std::size_t i) { return common_start(std::span(words[i]), std::span(target)); });
  table.add("spelling: ending shared with the target", any,
            [&](std::size_t i) { return common_start(std::views::reverse(words[i]), std::views::reverse(target)); });
  table.add("spelling: overlap with the target", any,
            [&](std::size_t i) { return spelling_overlap(words[i], target); });
  table.add("spelling: already in the sentence", falling, [&](std::size_t i) { return repeated[i] ? 1 : 0; });
}

FeatureGroup::Add make_frequency(const Parameters& parameters, Runtime& runtime) {
  return [&frequencies = WordFrequencies::shared(parameters, runtime)](const Pool& pool, FeatureTable& table) {
    std::vector<double> zipfs(pool.words.size());
    std::ranges::transform(pool.words, zipfs.begin(),
                           [&](const std::string& word) { return frequencies.zipf_of_phrase(word); });
    const double target = frequencies.zipf_of_phrase(pool.instance.target);
    table.add("frequency: Zipf", any, zipfs);
    table.add("frequency: above the target's", any, [&](std::size_t i) { return zipfs[i] - target; });
  };
}

}  // namespace

FeatureGroup spelling_features() {
  return {"spelling", {}, [](const Parameters& /*parameters*/, Runtime& /*runtime*/) -> FeatureGroup::Add {
            return add_spelling;
          }};
}

FeatureGroup frequency_features() {
  return {"frequency", {WordFrequencies::parameter()}, make_frequency};
}

}  // namespace lexgrid
