#pragma once

#include <span>
#include <vector>

#include "core/candidate.h"
#include "core/instance.h"
#include "strategies/features/feature.h"

namespace lexgrid {

/// Makes one list of one or more. The first ranker of a chain gets a list for each generator, and each later one gets
/// the list of the ranker before it.
class Ranker {
 public:
  virtual ~Ranker() = default;

  /// Each candidate names who proposed it in `generators`. No list repeats a word, nor may the result. Any may be
  /// empty. A ranker may drop words, and never adds one.
  virtual CandidateList rank(const Instance& instance, std::span<const CandidateList> lists) const = 0;

  /// Takes the place of `rank` for a ranker that declares features. The table holds their columns, in the order asked
  /// for, and the pool is never empty.
  virtual CandidateList rank_by_features(const Pool& pool, const FeatureTable& /*table*/) const {
    return rank(pool.instance, {&pool.candidates, 1});
  }
};

/// A ranker that sorts words by a score made of their features. Ties keep their order.
class ScoringRanker : public Ranker {
 public:
  /// Without features, all words tie.
  CandidateList rank(const Instance& /*instance*/, std::span<const CandidateList> lists) const final {
    return merge_by_turns(lists);
  }

  CandidateList rank_by_features(const Pool& pool, const FeatureTable& table) const final {
    CandidateList ranked = pool.candidates;
    for (Candidate& candidate : ranked) candidate.scores.clear();
    set_scores(ranked, "score", scores(table));
    sort_by_score(ranked, "score");
    return ranked;
  }

 private:
  virtual std::vector<double> scores(const FeatureTable& table) const = 0;
};

}  // namespace lexgrid
