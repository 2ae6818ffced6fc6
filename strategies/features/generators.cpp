#include <algorithm>
#include <cmath>
#include <map>

#include <fmt/format.h>

#include "core/registry.h"
#include "strategies/features/feature.h"
#include "strategies/features/scorers/consensus.h"

namespace lexgrid {
namespace {

/// What one generator makes of each word of a pool.
struct GeneratorOpinion {
  GeneratorOpinion(const Pool& pool, std::size_t generator)
      : places(places_in(pool.lists[generator], pool.words)), scores(places.size(), NAN), pieces(places.size(), NAN) {
    if (generator < pool.generators.size() && pool.instance.span) {
      const auto scored = pool.generators[generator]->score(pool.instance, pool.words);
      scores_any_word = !scored.empty();
      for (std::size_t i = 0; i < scored.size(); ++i) {
        scores[i] = scored[i].log_probability;
        pieces[i] = static_cast<double>(scored[i].pieces);
      }
    }
    for (std::size_t i = 0; i < scores.size(); ++i) {
      if (std::isnan(scores[i]) && places[i] != absent_place)
        scores[i] = proposed_score(pool.lists[generator][static_cast<std::size_t>(places[i]) - 1]);
    }
  }

  /// A model proposes a word with its probability, and a program may give a score on a scale of its own.
  static double proposed_score(const Candidate& candidate) {
    if (const auto found = candidate.scores.find("probability"); found != candidate.scores.end())
      return found->second > 0 ? std::log(found->second) : NAN;
    return candidate.scores.contains("score") ? candidate.scores.at("score") : NAN;
  }

  /// Returns how far each score is below the best among words of as many pieces, since only those compare well.
  std::vector<double> gaps() const {
    std::map<double, double> best;
    for (std::size_t i = 0; i < scores.size(); ++i) {
      double& own = best.try_emplace(std::fmax(1, pieces[i]), NAN).first->second;
      own = std::fmax(own, scores[i]);
    }
    std::vector<double> below(scores.size());
    for (std::size_t i = 0; i < below.size(); ++i) below[i] = best.at(std::fmax(1, pieces[i])) - scores[i];
    return below;
  }

  std::vector<double> places;
  std::vector<double> scores;
  std::vector<double> pieces;
  /// False where only the words of its own list have scores.
  bool scores_any_word = false;
};

class GeneratorsFeature : public Feature {
 public:
  FeatureTable describe(const Pool& pool) override {
    using enum FeatureColumn::Trend;
    FeatureTable table;
    std::vector<double> sums(pool.words.size());
    std::vector<double> sums_by_length(pool.words.size());
    for (std::size_t generator = 0; generator < pool.lists.size(); ++generator) {
      const GeneratorOpinion opinion(pool, generator);
      const std::vector<double> gaps = opinion.gaps();
      const auto by = [&](const char* what) { return fmt::format("{} by {}", what, generator + 1); };
      table.push_back({by("place"), opinion.places, falling});
      table.push_back(relative_column(by("score"), opinion.scores));
      table.push_back({by("below the best of its length"), gaps, falling});
      table.push_back({by("pieces"), opinion.pieces});
      for (std::size_t i = 0; opinion.scores_any_word && i < sums.size(); ++i) {
        sums[i] += opinion.scores[i];
        sums_by_length[i] -= gaps[i];
      }
    }
    table.push_back(relative_column("sum within its length", sums_by_length));
    table.push_back(relative_column("sum of log-probabilities", sums));
    table.push_back(relative_column("share", Consensus(pool).shares));
    const auto votes = [&](std::size_t word) { return static_cast<double>(pool.candidates[word].generators.size()); };
    table.push_back({"votes", pool.each(votes), rising});
    return table;
  }
};

class ScoreFeature : public Feature {
 public:
  FeatureTable describe(const Pool& pool) override {
    std::vector<double> sums(pool.words.size());
    std::vector<double> counts(pool.words.size());
    for (std::size_t generator = 0; generator < pool.lists.size(); ++generator) {
      const std::vector<double> scores = GeneratorOpinion(pool, generator).scores;
      for (std::size_t i = 0; i < scores.size(); ++i) {
        if (std::isnan(scores[i])) continue;
        sums[i] += scores[i];
        ++counts[i];
      }
    }
    return {relative_column("", pool.each([&](std::size_t i) { return counts[i] > 0 ? sums[i] / counts[i] : NAN; }))};
  }
};

}  // namespace

Component<Feature> generators_feature() {
  return declare<Feature, GeneratorsFeature>({
      .name = "generators",
      .help = "The word's place in each generator's list, each one's score for it, their sums, and its votes.",
      .needs_span = false,
      .asks_generators = true,
  });
}

Component<Feature> score_feature() {
  return declare<Feature, ScoreFeature>({
      .name = "score",
      .help = "The generator's log-probability of the word, or your code's score. In a pool it is the mean over the "
              "generators.",
      .needs_span = false,
      .asks_generators = true,
  });
}

}  // namespace lexgrid
