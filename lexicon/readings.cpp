#include "lexicon/readings.h"

#include <algorithm>

#include "core/language.h"
#include "core/text.h"

namespace lexgrid {

const ReadingsOf& ReadingsOf::shared(const Parameters& parameters, Runtime& runtime) {
  const auto& dictionary = parameters.get<Resource>("dictionary");
  return runtime.shared<ReadingsOf>("readings " + dictionary.digest + dictionary.language, dictionary.path,
                                    dictionary.language);
}

/// Elsewhere than in German, an entry with a capital is a name.
std::vector<DelaEntry> ReadingsOf::entries_of(std::string_view small) const {
  std::vector<DelaEntry> entries = dela_->entries(std::string(small));
  if (capitalizes_nouns(language_)) std::ranges::move(dela_->entries(capitalize(small)), std::back_inserter(entries));
  return entries;
}

const Readings& ReadingsOf::operator()(const std::string& phrase) const {
  const auto [place, is_new] = known_.try_emplace(phrase);
  Readings& readings = place->second;
  if (!is_new) return readings;

  const std::string small = lowercase(phrase);
  const std::size_t space = std::min(small.find(' '), small.size());
  for (const DelaEntry& entry : entries_of(small.substr(0, space))) {
    readings.lemmas.insert(lowercase(entry.lemma) + small.substr(space));
    readings.categories.insert(entry.category);
    for (const std::string& code : entry.codes) readings.forms.emplace(entry.category, code);
  }
  if (readings.lemmas.empty()) readings.lemmas.insert(small);
  const auto is_listed = [&](std::string_view word) { return !entries_of(word).empty(); };
  readings.is_listed = is_listed(phrase) || std::ranges::all_of(split(small, ' '), is_listed);
  return readings;
}

}  // namespace lexgrid
