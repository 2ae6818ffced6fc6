#include <cmath>

#include "lexicon/word_links.h"
#include "strategies/features/pool/groups.h"

namespace lexgrid {
namespace {

using enum FeatureTable::Trend;

void add_forms(const ReadingsOf& readings, const Pool& pool, FeatureTable& table) {
  const Readings& target = readings(pool.instance.target);
  const auto of = [&](std::size_t word) -> const Readings& { return readings(pool.words[word]); };
  // A target such as "attacks" has several forms, and the generators' favourites tell which one the sentence means.
  std::map<std::pair<std::string, std::string>, double> favour;
  std::map<std::string, double> lemma_shares;
  for (std::size_t i = 0; i < pool.words.size(); ++i) {
    for (const auto& form : of(i).forms) favour[form] += pool.shares[i];
    for (const std::string& lemma : of(i).lemmas) lemma_shares[lemma] += pool.shares[i];
  }
  const auto most = [](const auto& keys, const auto& values) {
    double best = 0;
    for (const auto& key : keys) best = std::max(best, values.at(key));
    return best;
  };
  const auto unless_unlisted = [&](std::size_t shared) {
    return target.forms.empty() ? NAN : static_cast<float>(shared > 0);
  };
  table.add("form: in the dictionary", rising, [&](std::size_t i) { return of(i).is_listed ? 1 : 0; });
  table.add("form: the target's lemma", falling,
            [&](std::size_t i) { return static_cast<double>(count_shared(of(i).lemmas, target.lemmas) > 0); });
  table.add("form: the target's category", rising,
            [&](std::size_t i) { return unless_unlisted(count_shared(of(i).categories, target.categories)); });
  table.add("form: the target's inflection", rising,
            [&](std::size_t i) { return unless_unlisted(count_shared(of(i).forms, target.forms)); });
  table.add("form: the pool's inflection", rising, [&](std::size_t i) { return most(of(i).forms, favour); });
  table.add("form: share of its lemma", rising, [&](std::size_t i) { return most(of(i).lemmas, lemma_shares); });
}

/// The cosine of the sets of words that two words are linked to.
double shared_links(const Thesaurus& thesaurus, const std::set<std::string>& first,
                    const std::set<std::string>& second) {
  double best = 0;
  for (const std::string& one : first) {
    for (const std::string& other : second) {
      const auto& [fewer, more] = std::minmax({&thesaurus.links(one), &thesaurus.links(other)},
                                              [](auto* a, auto* b) { return a->size() < b->size(); });
      const auto shared = std::ranges::count_if(*fewer, [&](const auto& link) { return more->contains(link.first); });
      if (shared > 0) best = std::max(best, static_cast<double>(shared) / std::sqrt(fewer->size() * more->size()));
    }
  }
  return best;
}

void add_links(const WordLinks& links, const Pool& pool, FeatureTable& table) {
  const auto target = links.headwords(pool.instance.target);
  std::vector<std::set<std::string>> words(pool.words.size());
  std::ranges::transform(pool.words, words.begin(), [&](const std::string& word) { return links.headwords(word); });
  // Thesauri differ in how finely they cut senses, so strengths count only as shares of the strongest.
  std::vector<double> forward(words.size());
  std::vector<double> overlaps(words.size());
  std::vector<double> with_leaders(words.size());
  double strongest = 1;
  for (std::size_t i = 0; i < words.size(); ++i) {
    strongest = std::max(strongest, forward[i] = links.link(target, words[i]).strength());
    overlaps[i] = shared_links(links.thesaurus(), target, words[i]);
    for (const std::size_t leader : pool.leaders)
      with_leaders[i] += links.link(words[leader], words[i]).strength() > 0 ? pool.shares[leader] : 0;
  }
  table.add("thesaurus: listed under the target", rising, [&](std::size_t i) { return std::min(1.0, forward[i]); });
  table.add("thesaurus: strength under the target", rising, [&](std::size_t i) { return forward[i] / strongest; });
  table.add("thesaurus: lists the target", rising,
            [&](std::size_t i) { return std::min(1.0, links.link(words[i], target).strength()); });
  table.add("thesaurus: antonym", falling,
            [&](std::size_t i) { return static_cast<double>(links.link(target, words[i]).is_antonym); });
  table.add_relative("thesaurus: synonyms shared with the target", overlaps);
  table.add_relative("thesaurus: listed under the leaders", with_leaders);
}

}  // namespace

FeatureGroup form_features() {
  return {"form",
          {dictionary_parameter(check_dela_words)},
          [](const Parameters& parameters, Runtime& runtime) -> FeatureGroup::Add {
            return std::bind_front(add_forms, std::cref(ReadingsOf::shared(parameters, runtime)));
          }};
}

FeatureGroup thesaurus_features() {
  return {"thesaurus",
          {Thesaurus::parameter(), dictionary_parameter(check_dela_words)},
          [](const Parameters& parameters, Runtime& runtime) -> FeatureGroup::Add {
            return std::bind_front(add_links, WordLinks(parameters, runtime));
          }};
}

}  // namespace lexgrid
