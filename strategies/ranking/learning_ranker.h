#pragma once

#include "models/boosted_trees.h"
#include "strategies/features/pool/groups.h"
#include "strategies/ranking/ranker.h"

namespace lexgrid {

/// What a component that `learns` makes. The harness trains its trees on its features, so it too never sees gold.
class LearningRanker : public Ranker {
 public:
  /// The same features for every pool of the same generators.
  virtual FeatureTable describe(const Pool& pool) const = 0;

  /// It must have them before it ranks.
  void take_trees(BoostedTrees trees) { trees_ = std::make_unique<BoostedTrees>(std::move(trees)); }

  CandidateList rank(const Instance& instance, std::span<const CandidateList> lists) const final {
    Pool pool(instance, lists);
    if (pool.words.empty()) return {};
    const FeatureTable table = describe(pool);
    const std::vector<float> scores = trees_->predict(table.rows(), table.names().size());
    for (std::size_t i = 0; i < scores.size(); ++i) pool.candidates[i].scores = {{"score", scores[i]}};
    sort_by_score(pool.candidates, "score");
    return std::move(pool.candidates);
  }

 private:
  std::unique_ptr<BoostedTrees> trees_;
};

}  // namespace lexgrid
