#pragma once

#include "core/parameters.h"
#include "datasets/word_levels.h"
#include "models/tokenizers/word_in_context.h"

namespace lexgrid {

/// A row of the CEFR classifier's data, with its word found in its example.
struct LevelExample : WordLevel {
  Span span;
  /// What the forms of one word share.
  std::string lemma;

  std::string_view spelling() const { return std::string_view(example).substr(span.begin, span.end - span.begin); }
  WordInContext in_context() const {
    return {std::string_view(example).substr(0, span.begin), spelling(), std::string_view(example).substr(span.end)};
  }
};

/// From a file of words, examples and levels, or of WordNet's senses and levels. `wordnet` and `dictionary` may be
/// empty. Throws for a word that its example lacks, but passes over WordNet's examples of synonyms.
std::vector<LevelExample> locate_level_examples(const std::filesystem::path& path, const std::filesystem::path& wordnet,
                                                const std::filesystem::path& dictionary, Reporter& reporter);

}  // namespace lexgrid
