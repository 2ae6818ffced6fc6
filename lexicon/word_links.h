#pragma once

#include <string>
#include <vector>

#include "core/text.h"
#include "lexicon/readings.h"
#include "lexicon/thesaurus.h"

namespace lexgrid {

/// Looks up inflected words in a thesaurus, through their lemmas.
class WordLinks {
 public:
  /// Declares `thesaurus` and `dictionary`. Where the language has no dictionary, each word is its own lemma.
  static std::vector<ParameterSpec> parameters() {
    ParameterSpec dictionary = dictionary_parameter(check_dela_words);
    dictionary.resource.optional = true;
    return {Thesaurus::parameter(), dictionary};
  }

  WordLinks(const Parameters& parameters, Runtime& runtime)
      : thesaurus_(Thesaurus::shared(parameters.get<Resource>("thesaurus"), runtime)),
        readings_(ReadingsOf::shared(parameters, runtime)) {}

  /// Returns the entries under which a thesaurus may list the word: its own, and its lemmas'.
  std::set<std::string> headwords(const std::string& word) const {
    std::set<std::string> found = readings_(word).lemmas;
    found.insert(lowercase(word));
    return found;
  }

  /// Returns the strongest link between the two sets of headwords. It is marked as an antonym if any of the links is.
  Thesaurus::Link link(const std::set<std::string>& from, const std::set<std::string>& to) const {
    Thesaurus::Link strongest;
    bool is_antonym = false;
    for (const std::string& headword : from) {
      const Thesaurus::Links& links = thesaurus_.links(headword);
      for (const std::string& other : to) {
        const auto found = links.find(other);
        if (found == links.end()) continue;
        is_antonym |= found->second.is_antonym;
        if (found->second.strength() > strongest.strength()) strongest = found->second;
      }
    }
    strongest.is_antonym = is_antonym;
    return strongest;
  }

  const Thesaurus& thesaurus() const { return thesaurus_; }

 private:
  const Thesaurus& thesaurus_;
  const ReadingsOf& readings_;
};

}  // namespace lexgrid
