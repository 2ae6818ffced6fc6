#include "lexicon/readings.h"

#include <algorithm>

#include "core/text.h"

namespace lexgrid {

const ReadingsOf& ReadingsOf::shared(const Parameters& parameters, Runtime& runtime) {
  const auto& dictionary = parameters.get<Resource>("dictionary");
  return runtime.shared<ReadingsOf>("readings " + dictionary.digest, dictionary.path);
}

const Readings& ReadingsOf::operator()(const std::string& phrase) const {
  const auto [place, is_new] = known_.try_emplace(phrase);
  Readings& readings = place->second;
  if (!is_new) return readings;

  const std::string small = lowercase(phrase);
  const std::size_t space = std::min(small.find(' '), small.size());
  for (const DelaEntry& entry : dela_->entries(small.substr(0, space))) {
    readings.lemmas.insert(lowercase(entry.lemma) + small.substr(space));
    readings.categories.insert(entry.category);
    for (const std::string& code : entry.codes) readings.forms.emplace(entry.category, code);
  }
  if (readings.lemmas.empty()) readings.lemmas.insert(small);
  const auto is_listed = [&](std::string_view word) { return !dela_->entries(std::string(word)).empty(); };
  readings.is_listed = is_listed(phrase) || std::ranges::all_of(split(small, ' '), is_listed);
  return readings;
}

}  // namespace lexgrid
