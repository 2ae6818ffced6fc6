#include "lexicon/inflector.h"

#include <algorithm>

#include "core/error.h"

namespace lexgrid {
namespace {

bool is_in_form(const DelaEntry& entry, const DelaForm& wanted) {
  return entry.category == wanted.category &&
         std::ranges::any_of(entry.codes, [&](const std::string& code) { return wanted.accepts(code); });
}

}  // namespace

Inflector::Inflector(const std::filesystem::path& dictionary) : dela_(load_dela(dictionary)) {
  dela_->for_each_simple_word([&](const std::string& form, const std::string& lemma) {
    if (!forms_.ends_with(form)) forms_ += form;
    index_.push_back({std::hash<std::string>{}(lemma), static_cast<std::uint32_t>(forms_.size() - form.size()),
                      static_cast<std::uint32_t>(form.size())});
  });
  std::ranges::sort(index_, {}, &Indexed::lemma_hash);
}

std::optional<std::string> Inflector::form_of(const std::string& lemma, const DelaForm& wanted) const {
  std::vector<std::string> forms{lemma};
  for (const Indexed& word :
       std::ranges::equal_range(index_, std::hash<std::string>{}(lemma), {}, &Indexed::lemma_hash)) {
    forms.push_back(forms_.substr(word.start, word.size));
  }
  std::sort(forms.begin() + 1, forms.end());
  const auto found = std::ranges::find_if(forms, [&](const std::string& form) {
    return std::ranges::any_of(dela_->entries(form), [&](const DelaEntry& entry) {
      return entry.lemma == lemma && is_in_form(entry, wanted);
    });
  });
  return found == forms.end() ? std::nullopt : std::optional(*found);
}

std::optional<std::string> Inflector::listed_form(const std::string& word, const DelaForm& wanted) const {
  std::vector<DelaEntry> entries = dela_->entries(word);
  if (std::ranges::any_of(entries, [&](const DelaEntry& entry) { return is_in_form(entry, wanted); })) return word;
  std::ranges::sort(entries);
  for (const DelaEntry& entry : entries) {
    if (entry.category != wanted.category) continue;
    if (auto form = form_of(entry.lemma, wanted)) return form;
  }
  return std::nullopt;
}

std::optional<std::string> Inflector::inflect(const std::string& word, const DelaForm& wanted) const {
  if (auto form = listed_form(word, wanted)) return form;
  const std::string small = lowercase(word);
  if (small == word) return std::nullopt;
  const auto form = listed_form(small, wanted);
  if (!form) return std::nullopt;
  return form == small ? word : capitalize(*form);
}

std::optional<std::string> Inflector::inflect_phrase(const std::string& phrase, const DelaForm& wanted) const {
  const std::size_t space = std::min(phrase.find(' '), phrase.size());
  auto inflected = inflect(phrase.substr(0, space), wanted);
  if (inflected) *inflected += phrase.substr(space);
  return inflected;
}

void check_dela(const std::filesystem::path& path, const std::string& language) {
  if (!has_dela_codes(language)) throw Error("DELA's codes are known for en, es and pt, not for '{}'", language);
  check_dela_words(path, language);
}

}  // namespace lexgrid
