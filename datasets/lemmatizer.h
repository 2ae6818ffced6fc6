#pragma once

#include <array>
#include <filesystem>
#include <map>
#include <string>
#include <unordered_map>
#include <unordered_set>
#include <vector>

#include "core/reporter.h"

namespace lexgrid {

/// The values are WordNet's own letters, which the database stores.
enum class WordNetPos : char { noun = 'n', verb = 'v', adjective = 'a', adverb = 'r' };

/// WordNet's rules for English lemmas, applied as NLTK applies them. LexSubGen and SWORDS are defined by its answers,
/// so it keeps NLTK's oddities, such as "bos" for "boss".
class Lemmatizer {
 public:
  /// Reads WordNet's `index.POS` and `POS.exc` files in the folder.
  explicit Lemmatizer(const std::filesystem::path& folder);

  /// The shortest base form that WordNet lists, or else the word itself. A word with a capital has none.
  std::string lemma_of(const std::string& word, WordNetPos pos) const;

  /// The other spellings that have this lemma. Suffix rules make most of them, so not all are real words.
  std::vector<std::string> forms_of(const std::string& lemma, WordNetPos pos) const;

 private:
  struct Words {
    std::unordered_set<std::string> lemmas;
    /// The base forms of each irregular form, and the other way round.
    std::unordered_map<std::string, std::vector<std::string>> bases;
    std::multimap<std::string, std::string> irregular_forms;
  };

  std::map<WordNetPos, Words> by_pos_;
};

/// The catalogue's name for the files of WordNet 3.0 that a lemmatizer reads.
inline constexpr const char* wordnet_lemmas_name = "wordnet-lemmas-en";

/// The lemmatizer of those files. The first call reads them, and downloads them if need be.
const Lemmatizer& wordnet_lemmatizer(Reporter& reporter);

}  // namespace lexgrid
