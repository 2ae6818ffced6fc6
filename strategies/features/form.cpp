#include <algorithm>
#include <cmath>
#include <map>

#include "core/registry.h"
#include "lexicon/dela.h"
#include "lexicon/readings.h"
#include "strategies/features/feature.h"
#include "strategies/features/scorers/consensus.h"

namespace lexgrid {
namespace {

double highest_of(const auto& keys, const auto& values) {
  double best = 0;
  for (const auto& key : keys) best = std::max(best, values.at(key));
  return best;
}

class FormFeature : public Feature {
 public:
  FormFeature(const Parameters& parameters, Runtime& runtime) : readings_(ReadingsOf::shared(parameters, runtime)) {}

  FeatureTable describe(const Pool& pool) override {
    using enum FeatureColumn::Trend;
    const Readings& target = readings_(pool.instance.target);
    const auto each = [&](const std::function<double(const Readings&)>& value_of) {
      return pool.each([&](std::size_t word) { return value_of(readings_(pool.words[word])); });
    };
    // A target such as "attacks" has several forms, and the generators' favourites tell which one the sentence means.
    const std::vector<double> shares = Consensus(pool).shares;
    std::map<std::pair<std::string, std::string>, double> form_shares;
    std::map<std::string, double> lemma_shares;
    for (std::size_t i = 0; i < pool.words.size(); ++i) {
      const Readings& word = readings_(pool.words[i]);
      for (const auto& form : word.forms) form_shares[form] += shares[i];
      for (const std::string& lemma : word.lemmas) lemma_shares[lemma] += shares[i];
    }
    const auto any_shared = [](const auto& own, const auto& other) { return count_shared(own, other) > 0 ? 1.0 : 0.0; };
    const auto unless_unlisted = [&](double value) { return target.forms.empty() ? NAN : value; };
    return {{"in the dictionary", each([](const Readings& word) { return word.is_listed ? 1 : 0; }), rising},
            {"the target's lemma", each([&](const Readings& word) { return any_shared(word.lemmas, target.lemmas); }),
             falling},
            {"the target's category", each([&](const Readings& word) {
               return unless_unlisted(any_shared(word.categories, target.categories));
             }),
             rising},
            {"the target's inflection",
             each([&](const Readings& word) { return unless_unlisted(any_shared(word.forms, target.forms)); }), rising},
            {"the pool's inflection", each([&](const Readings& word) { return highest_of(word.forms, form_shares); }),
             rising},
            {"share of its lemma", each([&](const Readings& word) { return highest_of(word.lemmas, lemma_shares); }),
             rising}};
  }

 private:
  const ReadingsOf& readings_;
};

}  // namespace

Component<Feature> form_feature() {
  return declare<Feature, FormFeature>({
      .name = "form",
      .help = "Whether the dictionary has the word, and gives it the target's lemma, category and inflection.",
      .parameters = {dictionary_parameter(check_dela_words)},
      .needs_span = false,
  });
}

}  // namespace lexgrid
