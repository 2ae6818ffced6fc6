#include "lexicon/thesaurus.h"

#include "core/language.h"
#include "core/registry.h"
#include "core/text.h"
#include "lexicon/inflector.h"
#include "lexicon/word_frequencies.h"
#include "lexicon/word_links.h"
#include "strategies/features/scorers/loading.h"
#include "strategies/generation/generator.h"

namespace lexgrid {
namespace {

class Synonyms : public OneByOne {
 public:
  Synonyms(Parameters parameters, Runtime& runtime) : parameters_(std::move(parameters)), runtime_(runtime) {}

 private:
  using Strengths = std::map<std::string, double>;

  std::vector<std::string> words_for(const Instance& instance) override {
    const std::string target = lowercase_in(instance.target, instance.language);
    Strengths strengths;
    add_links(target, {}, strengths);
    std::vector<DelaEntry> entries = inflector().dela().entries(target);
    if (capitalizes_nouns(instance.language) && instance.target != target)
      std::ranges::move(inflector().dela().entries(instance.target), std::back_inserter(entries));
    for (const DelaEntry& entry : entries) {
      for (const std::string& code : entry.codes)
        add_links(lowercase(entry.lemma), DelaForm{entry.category, {code}}, strengths);
    }
    strengths.erase(target);
    strengths.erase(instance.target);

    // A link of twice the strength is worth a word five times as common.
    const WordFrequencies& frequencies = WordFrequencies::shared(parameters_, runtime_);
    CandidateList list;
    for (const auto& [word, strength] : strengths)
      list.push_back({word, true, {{"merit", frequencies.zipf_of_phrase(word) + std::log(strength)}}});
    sort_by_score(list, "merit");
    return words_of(list);
  }

  /// With no form, the words stay as they are listed.
  void add_links(const std::string& headword, const std::optional<DelaForm>& form, Strengths& strengths) const {
    const auto& thesaurus = parameters_.get<Resource>("thesaurus");
    for (const auto& [small, link] : Thesaurus::shared(thesaurus, runtime_).links(headword)) {
      if (link.is_antonym) continue;
      const std::string phrase(capitalizes_nouns(thesaurus.language) ? link.spelling : small);
      const auto inflected = form ? inflector().inflect_phrase(phrase, *form) : phrase;
      if (!inflected) continue;
      double& strength = strengths[*inflected];
      strength = std::max(strength, link.strength());
    }
  }

  const Inflector& inflector() const { return loaded_inflector(runtime_, parameters_.get<Resource>("dictionary")); }

  Parameters parameters_;
  Runtime& runtime_;
};

}  // namespace

Component<Generator> thesaurus_generator() {
  std::vector<ParameterSpec> parameters = WordLinks::parameters();
  parameters.push_back(WordFrequencies::parameter());
  return declare<Generator, Synonyms>({
      .name = "thesaurus",
      .version = 2,
      .help = "The synonyms of the target's lemmas, in each form that the target can be. Common ones come first.",
      .parameters = parameters,
      .needs_span = false,
  });
}

}  // namespace lexgrid
