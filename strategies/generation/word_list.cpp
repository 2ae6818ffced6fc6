#include "strategies/generation/word_list.h"

#include <algorithm>
#include <cmath>
#include <set>

#include "core/language.h"
#include "core/text.h"

namespace lexgrid {
namespace {

void drop_twins(std::vector<std::string>& words, WordScorer::Words& segmented) {
  std::set<std::vector<std::uint32_t>> seen;
  std::size_t kept = 0;
  for (std::size_t i = 0; i < words.size(); ++i) {
    if (!seen.insert(segmented.pieces[i]).second) continue;
    words[kept].swap(words[i]);
    segmented.pieces[kept++].swap(segmented.pieces[i]);
  }
  words.resize(kept);
  segmented.pieces.resize(kept);
}

/// Any "ss" may stand for "ß". The usual spelling is taken to be the one with the fewest pieces, and where several
/// have as few, all stay for the model to choose.
std::vector<std::string> with_sharp_s(std::span<const std::string> words, const WordScorer& scorer) {
  std::vector<std::string> restored;
  for (const std::string& word : words) {
    std::vector spellings{word};
    for (auto place = word.find("ss"); place != std::string::npos; place = word.find("ss", place + 2))
      spellings.push_back(std::string(word).replace(place, 2, "ß"));
    if (spellings.size() == 1) {
      restored.push_back(word);
      continue;
    }
    const auto pieces = scorer.segment(spellings).pieces;
    const std::size_t fewest = std::ranges::min(pieces, {}, [](const auto& own) { return own.size(); }).size();
    for (std::size_t i = 0; i < spellings.size(); ++i) {
      if (pieces[i].size() == fewest) restored.push_back(spellings[i]);
    }
  }
  return restored;
}

std::vector<std::string> in_german_spelling(std::vector<std::string> words, const WordScorer& scorer) {
  const auto has_sharp_s = [](const std::string& word) { return word.find("ß") != std::string::npos; };
  if (std::ranges::none_of(words, has_sharp_s)) words = with_sharp_s(words, scorer);
  WordScorer::Words segmented = scorer.segment(words);
  drop_twins(words, segmented);
  return words;
}

}  // namespace

std::vector<std::string> commonest_words(const WordFrequencies& frequencies, std::size_t count,
                                         const std::string& language) {
  const bool has_ideographs = is_written_without_spaces(language);
  std::vector<std::pair<double, std::string>> ranked;
  for (const auto& [word, share] : frequencies.all()) {
    if (!is_word(word)) continue;
    const std::u32string letters = to_code_points(word);
    if (letters.size() > 1 || (has_ideographs && script_name(letters.front()) == "Han"))
      ranked.emplace_back(-share, word);
  }
  std::ranges::sort(ranked);
  std::vector<std::string> words(std::min(count, ranked.size()));
  for (std::size_t i = 0; i < words.size(); ++i) words[i] = frequencies.spelling(ranked[i].second);
  return words;
}

WordList::WordList(std::vector<std::string> listed, const WordScorer& scorer, const std::string& language) {
  if (!capitalizes_nouns(language)) {
    words = std::move(listed);
    segmented = scorer.segment(words);
    drop_twins(words, segmented);
    return;
  }
  words = in_german_spelling(listed, scorer);
  first_capitalized = words.size();
  std::ranges::transform(listed, listed.begin(), capitalize);
  std::ranges::move(in_german_spelling(std::move(listed), scorer), std::back_inserter(words));
  segmented = scorer.segment(words);
}

void WordList::rule_out_other_case(const Instance& instance, std::span<float> scores) const {
  if (first_capitalized == 0) return;
  const std::string target = instance.spelling();
  std::ranges::fill(capitalize(target) == target ? scores.first(first_capitalized) : scores.subspan(first_capitalized),
                    NAN);
}

}  // namespace lexgrid
