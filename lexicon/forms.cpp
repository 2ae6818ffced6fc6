#include "lexicon/forms.h"

#include <algorithm>
#include <array>
#include <map>

namespace lexgrid {
namespace {

using Codes = std::vector<std::string>;

std::string_view word_class(const WordTag& tag) {
  if (tag.part_of_speech == "AUX") return "VERB";
  return tag.part_of_speech == "PROPN" ? std::string_view("NOUN") : tag.part_of_speech;
}

std::string_view verb_form(const WordTag& tag) {
  const std::string_view form = tag.feature("VerbForm");
  return form == "Part" && tag.feature("Tense") == "Pres" ? "Ger" : form;
}

/// Returns the first letter of the feature's value, in lowercase, as DELA writes gender, number and person.
std::string letter(const WordTag& tag, std::string_view feature) {
  const std::string_view value = tag.feature(feature);
  return value.empty() ? "?" : lowercase(value.substr(0, 1));
}

Codes english_verb(const WordTag& tag) {
  const std::string_view form = verb_form(tag);
  if (form == "Ger") return {"G"};
  if (form == "Part") return {"K"};
  if (form != "Fin" || tag.feature("Mood") != "Ind") return {"W"};
  const std::string person = letter(tag, "Person");
  const std::string number = letter(tag, "Number");
  return {(tag.feature("Tense") == "Past" ? "I" : "P") + person + number};
}

Codes english(const WordTag& tag, std::string_view category) {
  if (category == "V") return english_verb(tag);
  if (category == "N") return {tag.feature("Number") == "Ptan" ? "p" : letter(tag, "Number")};
  const std::string_view degree = tag.feature("Degree");
  if (degree == "Cmp") return {"C"};
  return {degree == "Sup" ? "S" : ""};
}

/// Returns DELA's letters for a finite verb's mood and tense.
std::string_view romance_tenses(const WordTag& tag, bool spanish) {
  const std::string_view mood = tag.feature("Mood");
  const std::string_view tense = tag.feature("Tense");
  if (mood == "Cnd") return "C";
  if (mood == "Imp") return "Y";
  if (mood == "Sub") {
    if (tense == "Fut") return spanish ? "R" : "U";
    if (tense == "Imp" || tense == "Past") return spanish ? "TQ" : "T";
    return spanish ? "SZ" : "S";
  }
  static const std::map<std::string_view, std::string_view> indicative{
      {"Pres", "P"}, {"Imp", "I"}, {"Past", "J"}, {"Fut", "F"}, {"Pqp", "Q"}};
  // The Portuguese treebank gives no tense to the third person plural that the past and the pluperfect share.
  return indicative.contains(tense) ? indicative.at(tense) : "J";
}

Codes romance(const WordTag& tag, std::string_view category, bool spanish) {
  const std::string agreement = letter(tag, "Gender") + letter(tag, "Number");
  if (category == "ADV") return {""};
  if (category != "V") return {agreement};
  const std::string_view form = verb_form(tag);
  const std::string person = letter(tag, "Person") + letter(tag, "Number");
  if (form == "Ger") return {"G"};
  if (form == "Part") return {agreement == "??" ? "Kms" : "K" + agreement};
  if (form != "Fin") return {spanish || person.starts_with('?') ? "W" : "W" + person};
  Codes codes;
  for (const char tense : romance_tenses(tag, spanish)) codes.push_back(tense + person);
  return codes;
}

}  // namespace

bool same_form(const WordTag& first, const WordTag& second) {
  const auto agree = [](std::string_view one, std::string_view other) {
    return one.empty() || other.empty() || one == other;
  };
  constexpr std::array inflections{"Degree", "Gender", "Mood", "Number", "Person", "Tense"};
  return word_class(first) == word_class(second) && agree(verb_form(first), verb_form(second)) &&
         std::ranges::all_of(inflections, [&](auto name) { return agree(first.feature(name), second.feature(name)); });
}

bool DelaForm::accepts(std::string_view code) const {
  return std::ranges::any_of(codes, [&](const std::string& pattern) {
    return std::ranges::equal(pattern, code, [](char wanted, char found) { return wanted == '?' || wanted == found; });
  });
}

bool has_dela_codes(const std::string& language) {
  return language == "en" || language == "es" || language == "pt";
}

DelaForm dela_form(const WordTag& tag, const std::string& language) {
  static const std::map<std::string_view, std::string> categories{
      {"NOUN", "N"}, {"VERB", "V"}, {"ADJ", "A"}, {"ADV", "ADV"}};
  const auto category = categories.find(word_class(tag));
  if (category == categories.end()) return {};
  const std::string& name = category->second;
  return {name, language == "en" ? english(tag, name) : romance(tag, name, language == "es")};
}

}  // namespace lexgrid
