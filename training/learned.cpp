#include <algorithm>
#include <cmath>
#include <future>
#include <map>
#include <numeric>

#include "core/cache/digest.h"
#include "core/error.h"
#include "core/text.h"
#include "metrics/metric.h"
#include "strategies/ranking/tree_inputs.h"
#include "training/trainers.h"

namespace lexgrid {
namespace {

using Report = std::vector<std::vector<std::string>>;

/// The words of one training row, with the trees' inputs for each.
struct TrainingPool {
  std::string dataset;
  bool in_own_language = false;
  std::string target;
  Gold gold;
  std::vector<std::string> words;
  std::vector<float> features;
};

/// 0 for a word that is not gold, and from 1 to 4 by its share of the favourite's votes.
float grade_of(const std::string& word, const Gold& gold) {
  const auto votes = static_cast<double>(gold.votes_for(word));
  return votes == 0 ? 0 : static_cast<float>(std::ceil(4 * std::sqrt(votes / static_cast<double>(gold.most_votes()))));
}

BoostedTrees fit(std::span<const TrainingPool> pools, const TreeInputs& layout, const Parameters& parameters,
                 const std::function<bool(const TrainingPool&)>& wanted) {
  BoostedTrees::Lists lists{layout.trends};
  for (const TrainingPool& pool : pools) {
    const auto is_gold = [&](const std::string& word) { return pool.gold.votes_for(word) > 0; };
    if (!wanted(pool) || std::ranges::none_of(pool.words, is_gold)) continue;
    lists.rows.insert(lists.rows.end(), pool.features.begin(), pool.features.end());
    for (const std::string& word : pool.words) lists.grades.push_back(grade_of(word, pool.gold));
    lists.sizes.push_back(static_cast<std::uint32_t>(pool.words.size()));
    lists.weights.push_back(pool.in_own_language ? static_cast<float>(parameters.get<double>("own_language")) : 1);
  }
  if (lists.sizes.empty()) throw Error("too few training rows have a gold word among their candidates to learn from");
  return {
      lists,
      {parameters.count("depth"), parameters.count("trees"), parameters.get<double>("eta"), parameters.count("seed")}};
}

Judgement judge_with(const BoostedTrees& trees, const TrainingPool& pool, std::size_t width) {
  const std::vector<float> scores = trees.predict(pool.features, width);
  CandidateList ranked;
  for (std::size_t i = 0; i < scores.size(); ++i) ranked.push_back({pool.words[i], true, {{"score", scores[i]}}});
  sort_by_score(ranked, "score");
  return judge(words_of(ranked), pool.target, pool.gold);
}

void cross_validate(std::span<const TrainingPool> pools, const TreeInputs& layout, const Parameters& parameters,
                    Report& report) {
  const std::size_t folds = parameters.count("folds");
  if (folds < 2) return;
  const auto fold_of = [&](const TrainingPool& pool) { return KeyBuilder(caseless(pool.target)).number() % folds; };
  std::vector<std::future<BoostedTrees>> fits(folds);
  for (std::size_t fold = 0; fold < folds; ++fold) {
    fits[fold] = std::async(std::launch::async, [&, fold] {
      return fit(pools, layout, parameters, [&](const TrainingPool& pool) { return fold_of(pool) != fold; });
    });
  }
  std::map<std::string, std::vector<Judgement>> by_dataset;
  for (std::size_t fold = 0; fold < folds; ++fold) {
    const BoostedTrees trees = fits[fold].get();
    for (const TrainingPool& pool : pools) {
      if (fold_of(pool) == fold) by_dataset[pool.dataset].push_back(judge_with(trees, pool, layout.width()));
    }
  }
  for (const auto& [dataset, judgements] : by_dataset) {
    std::string scores = counted(judgements.size(), "row");
    for (const Metric& metric : parse_metrics("ACC@1,MAP@3,Potential@3"))
      scores += fmt::format(", {} {:.4f}", metric.name, floor_score(mean_score(metric, judgements)));
    report.push_back({fmt::format("{} folds, {}", folds, dataset), scores});
  }
}

void add_importances(const BoostedTrees& trees, const TreeInputs& layout, Report& report) {
  const std::vector<double> gains = trees.gains(layout.width());
  const double total = std::accumulate(gains.begin(), gains.end(), 0.0);
  // A feature's distance from the best and its place count with it.
  std::map<std::string, double> shares;
  for (std::size_t i = 0; i < gains.size(); ++i) shares[layout.names[i]] += gains[i] / total;
  std::vector<std::pair<std::string, double>> ranked(shares.begin(), shares.end());
  std::ranges::stable_sort(ranked, std::greater(), [](const auto& feature) { return feature.second; });
  for (const auto& [name, share] : ranked) {
    if (share >= 0.01) report.push_back({"gain of " + name, fmt::format("{:.1f}%", 100 * share)});
  }
}

class LearnedTrainer : public Trainer {
 public:
  /// The parameters are those of the ranker.
  LearnedTrainer(Parameters parameters, Runtime& runtime)
      : parameters_(std::move(parameters)), reporter_(runtime.reporter()) {}

  TrainedFile train(std::span<const TrainingSet> sets) const override {
    if (sets.empty()) throw Error("the learned ranker is trained for a system; name it in an experiment, and run that");
    std::vector<TrainingPool> pools;
    TreeInputs layout;
    for (const TrainingSet& set : sets) add_pools(set, pools, layout);

    const Stage stage(reporter_, "fitting the ranker's trees");
    TrainedFile file;
    file.report.push_back({"trained on", counted(pools.size(), "row")});
    for (const TrainingSet& set : sets) {
      if (!set.dropped_rows.empty())
        file.report.push_back({"held out of " + set.name, counted(set.dropped_rows.size(), "row")});
    }
    auto whole = std::async(std::launch::async, [&] {
      return fit(pools, layout, parameters_, [](const TrainingPool& /*pool*/) { return true; });
    });
    cross_validate(pools, layout, parameters_, file.report);
    const BoostedTrees trees = whole.get();
    add_importances(trees, layout, file.report);
    file.model = trees.save();
    return file;
  }

 private:
  /// `layout` gets the inputs of any one pool, for their names and trends.
  void add_pools(const TrainingSet& set, std::vector<TrainingPool>& pools, TreeInputs& layout) const {
    const std::vector<Instance>& instances = set.data.instances;
    const auto is_used = [&](std::size_t row) { return instances[row].span && !set.dropped_rows.contains(row); };
    const auto pool_of = [&](std::size_t row) {
      return set.system.describe(instances[row], set.system.filter(instances[row], set.generations, row).lists);
    };
    for (std::size_t row = 0; row < instances.size(); ++row) {
      set.system.batches.ask_ahead(row, instances.size(), [&](std::size_t ahead) {
        if (is_used(ahead)) pool_of(ahead);
      });
      const Instance& instance = instances[row];
      if (is_used(row)) {
        const Description pool = pool_of(row);
        TreeInputs inputs(pool.all_columns());
        pools.push_back({set.name, set.in_own_language, instance.target, set.data.gold[row], pool.words, inputs.rows});
        for (std::string& word : pools.back().words) word = set.data.gold_spelling(row, word);
        if (!pool.words.empty()) layout = std::move(inputs);
      }
      reporter_.progress("features of " + set.name, row + 1, instances.size());
    }
  }

  Parameters parameters_;
  Reporter& reporter_;
};

}  // namespace

Component<Trainer> learned_trainer() {
  return declare<Trainer, LearnedTrainer>({
      .name = "learned",
      .help = "Fits the trees of the ranker named 'learned'. Running an experiment does this, with that ranker's "
              "parameters.",
  });
}

}  // namespace lexgrid
