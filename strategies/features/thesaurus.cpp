#include "lexicon/thesaurus.h"

#include <algorithm>
#include <cmath>
#include <set>

#include "core/registry.h"
#include "lexicon/word_links.h"
#include "strategies/features/feature.h"
#include "strategies/features/scorers/consensus.h"

namespace lexgrid {
namespace {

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

class ThesaurusFeature : public Feature {
 public:
  ThesaurusFeature(const Parameters& parameters, Runtime& runtime) : links_(parameters, runtime) {}

  FeatureTable describe(const Pool& pool) override {
    using enum FeatureColumn::Trend;
    const auto target = links_.headwords(pool.instance.target);
    std::vector<std::set<std::string>> words(pool.words.size());
    std::ranges::transform(pool.words, words.begin(), [&](const std::string& word) { return links_.headwords(word); });
    const auto forward = pool.each([&](std::size_t i) { return links_.link(target, words[i]).strength(); });
    // Thesauri differ in how finely they cut senses, so strengths count only as shares of the strongest.
    const double strongest = std::max(1.0, std::ranges::max(forward));
    const Consensus consensus(pool);
    const auto under_leaders = [&](std::size_t i) {
      double sum = 0;
      for (const std::size_t leader : consensus.leaders)
        sum += links_.link(words[leader], words[i]).strength() > 0 ? consensus.shares[leader] : 0;
      return sum;
    };
    return {{"listed under the target", pool.each([&](std::size_t i) { return std::min(1.0, forward[i]); }), rising},
            {"strength under the target", pool.each([&](std::size_t i) { return forward[i] / strongest; }), rising},
            {"lists the target",
             pool.each([&](std::size_t i) { return std::min(1.0, links_.link(words[i], target).strength()); }), rising},
            {"antonym", pool.each([&](std::size_t i) { return links_.link(target, words[i]).is_antonym ? 1 : 0; }),
             falling},
            relative_column("synonyms shared with the target", pool.each([&](std::size_t i) {
              return shared_links(links_.thesaurus(), target, words[i]);
            })),
            relative_column("listed under the leaders", pool.each(under_leaders))};
  }

 private:
  WordLinks links_;
};

}  // namespace

Component<Feature> thesaurus_feature() {
  return declare<Feature, ThesaurusFeature>({
      .name = "thesaurus",
      .help = "Whether the thesaurus lists the word under the target, how strongly, and its other links.",
      .parameters = WordLinks::parameters(),
      .needs_span = false,
  });
}

}  // namespace lexgrid
