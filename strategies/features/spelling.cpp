#include <algorithm>
#include <ranges>

#include "core/registry.h"
#include "core/text.h"
#include "strategies/features/feature.h"
#include "strategies/features/scorers/repetition.h"

namespace lexgrid {
namespace {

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

class SpellingFeature : public WordFeature {
 public:
  FeatureTable describe(const Pool& pool) override {
    const auto letters_of = [&](const std::string& word) {
      return to_code_points(lowercase_in(word, pool.instance.language));
    };
    const std::u32string target = letters_of(pool.instance.target);
    std::vector<std::u32string> words(pool.words.size());
    std::ranges::transform(pool.words, words.begin(), letters_of);
    const std::vector<bool> repeated = repeats(pool.instance, pool.candidates);
    return {
        {"letters", pool.each([&](std::size_t i) { return static_cast<double>(words[i].size()); })},
        {"spaces", pool.each([&](std::size_t i) { return static_cast<double>(std::ranges::count(words[i], U' ')); })},
        {"start shared with the target",
         pool.each([&](std::size_t i) { return common_start(std::span(words[i]), std::span(target)); })},
        {"ending shared with the target", pool.each([&](std::size_t i) {
           return common_start(std::views::reverse(words[i]), std::views::reverse(target));
         })},
        {"overlap with the target", pool.each([&](std::size_t i) { return spelling_overlap(words[i], target); })},
        {"already in the sentence", {repeated.begin(), repeated.end()}, FeatureColumn::Trend::falling}};
  }
};

}  // namespace

Component<Feature> spelling_feature() {
  return declare<Feature, SpellingFeature>({
      .name = "spelling",
      .help = "The word's length, how much of its spelling it shares with the target, and whether the sentence has it.",
      .needs_span = false,
  });
}

}  // namespace lexgrid
