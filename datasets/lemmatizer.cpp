#include "datasets/lemmatizer.h"

#include <algorithm>
#include <set>

#include "core/io/text_file.h"
#include "core/text.h"
#include "datasets/catalogue.h"

namespace lexgrid {
namespace {

struct SuffixRule {
  WordNetPos pos;
  std::string_view of_form;
  std::string_view of_base;
};

constexpr auto suffix_rules = [] {
  using enum WordNetPos;
  return std::to_array<SuffixRule>({{noun, "s", ""},        {noun, "ses", "s"},     {noun, "ves", "f"},
                                    {noun, "xes", "x"},     {noun, "zes", "z"},     {noun, "ches", "ch"},
                                    {noun, "shes", "sh"},   {noun, "men", "man"},   {noun, "ies", "y"},
                                    {verb, "s", ""},        {verb, "ies", "y"},     {verb, "es", "e"},
                                    {verb, "es", ""},       {verb, "ed", "e"},      {verb, "ed", ""},
                                    {verb, "ing", "e"},     {verb, "ing", ""},      {adjective, "er", ""},
                                    {adjective, "est", ""}, {adjective, "er", "e"}, {adjective, "est", "e"}});
}();

/// WordNet's longest lemma has 71 letters. The rules would take quadratic time on a long run of suffixes.
constexpr std::size_t longest_form = 100;

std::string with_suffix_replaced(const std::string& word, std::string_view suffix, std::string_view replacement) {
  return word.substr(0, word.size() - suffix.size()).append(replacement);
}

std::vector<std::string> bases_by_rules(const std::vector<std::string>& forms, WordNetPos pos) {
  std::vector<std::string> bases;
  for (const std::string& form : forms) {
    for (const SuffixRule& rule : suffix_rules) {
      if (rule.pos == pos && form.ends_with(rule.of_form))
        bases.push_back(with_suffix_replaced(form, rule.of_form, rule.of_base));
    }
  }
  return bases;
}

}  // namespace

Lemmatizer::Lemmatizer(const std::filesystem::path& folder) {
  using enum WordNetPos;
  for (const auto& [pos, name] :
       std::map<WordNetPos, std::string>{{noun, "noun"}, {verb, "verb"}, {adjective, "adj"}, {adverb, "adv"}}) {
    Words& words = by_pos_[pos];
    const std::string index = read_text(folder / ("index." + name));
    for (const std::string_view line : split(index, '\n')) {
      // The lines of the licence begin with a space.
      if (const std::string_view lemma = line.substr(0, line.find(' ')); !lemma.empty()) words.lemmas.emplace(lemma);
    }
    const std::string exceptions = read_text(folder / (name + ".exc"));
    for (const std::string_view line : split(exceptions, '\n')) {
      const std::vector<std::string> listed = split_list(line, ' ');
      if (listed.empty()) continue;
      auto& bases = words.bases[listed.front()] = {listed.begin() + 1, listed.end()};
      for (const std::string& base : bases) words.irregular_forms.emplace(base, listed.front());
    }
  }
}

std::string Lemmatizer::lemma_of(const std::string& word, WordNetPos pos) const {
  if (word.size() > longest_form) return word;
  const Words& words = by_pos_.at(pos);
  const auto irregular = words.bases.find(word);
  const bool is_irregular = irregular != words.bases.end();
  std::vector<std::string> bases = is_irregular ? irregular->second : bases_by_rules({word}, pos);
  std::string shortest = words.lemmas.contains(word) ? word : "";
  while (!bases.empty()) {
    for (const std::string& base : bases) {
      if (words.lemmas.contains(base) && (shortest.empty() || base.size() < shortest.size())) shortest = base;
    }
    if (is_irregular || !shortest.empty()) break;
    bases = bases_by_rules(bases, pos);
  }
  return shortest.empty() ? word : shortest;
}

std::vector<std::string> Lemmatizer::forms_of(const std::string& lemma, WordNetPos pos) const {
  std::set<std::string> forms;
  for (auto [form, end] = by_pos_.at(pos).irregular_forms.equal_range(lemma); form != end; ++form)
    forms.insert(form->second);
  for (const SuffixRule& rule : suffix_rules) {
    if (rule.pos == pos && lemma.ends_with(rule.of_base))
      forms.insert(with_suffix_replaced(lemma, rule.of_base, rule.of_form));
  }
  std::erase_if(forms, [&](const std::string& form) { return form == lemma || lemma_of(form, pos) != lemma; });
  return {forms.begin(), forms.end()};
}

const Lemmatizer& wordnet_lemmatizer(Reporter& reporter) {
  static const Lemmatizer lemmatizer(
      fetch(*std::ranges::find(catalogue(), wordnet_lemmas_name, &CatalogueEntry::name), reporter).parent_path());
  return lemmatizer;
}

}  // namespace lexgrid
