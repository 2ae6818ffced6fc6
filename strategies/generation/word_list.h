#pragma once

#include <span>
#include <string>
#include <vector>

#include "lexicon/word_frequencies.h"
#include "models/word_scorer.h"

namespace lexgrid {

/// Returns the commonest words, in the list's spelling. A single letter is no word, unless it is a Chinese character.
std::vector<std::string> commonest_words(const WordFrequencies& frequencies, std::size_t count,
                                         const std::string& language);

/// The words that the generator `lexicon` chooses from, with their pieces.
struct WordList {
  /// Of words with the same pieces, such as "café" and "cafe" to an uncased model, the first stays. German words get
  /// back the capitals and the "ß" that wordfreq folds away.
  WordList(std::vector<std::string> listed, const WordScorer& scorer, const std::string& language);

  /// Where each word is listed with and without a capital, gives NaN to those that do not begin as the target does.
  void rule_out_other_case(const Instance& instance, std::span<float> scores) const;

  std::vector<std::string> words;
  WordScorer::Words segmented;
  /// The place from which the words are repeated with capitals, or 0 where they are not.
  std::size_t first_capitalized = 0;
};

}  // namespace lexgrid
