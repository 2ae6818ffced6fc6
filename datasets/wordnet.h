#pragma once

#include "datasets/word_levels.h"

namespace lexgrid {

/// The four data files beside WordNet's `index.sense`.
std::vector<std::filesystem::path> wordnet_companions(const std::filesystem::path& index);

/// Each sense's lemma with each example of its synset, which may be of a synonym instead. `senses` has rows of a sense
/// key and a level. Throws where the index lacks more than one key in a thousand: the published list has two such.
std::vector<WordLevel> wordnet_examples(const std::filesystem::path& senses, const std::filesystem::path& index,
                                        Reporter& reporter);

}  // namespace lexgrid
