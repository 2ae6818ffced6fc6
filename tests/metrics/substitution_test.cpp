#include <algorithm>
#include <array>

#include <gtest/gtest.h>

#include "metrics/conventions.h"
#include "metrics/oracle.h"
#include "metrics/resampling.h"
#include "tests/support/helpers.h"

namespace lexgrid::test {
namespace {

using Answers = std::vector<std::string>;

Judgement judged_by_ls07(const Answers& words, std::vector<GoldEntry> entries, const SubstitutionAnswer& answer = {}) {
  return judge(words, "bright", Gold::of_entries(std::move(entries), ScoringRule::ls07), answer);
}

double value_of(const char* metric, const Judgement& judgement) {
  return parse_metric(metric).score(judgement);
}

bool is_counted(const char* metric, const Judgement& judgement) {
  return parse_metric(metric).weight(judgement) > 0;
}

TEST(Ls07Rule, CreditsSharesOfTheVotesAsTheOrganisersScriptDoes) {
  const std::vector<GoldEntry> gold{{"clever", 4},  {"pn", 3},      {"well-lit", 2},
                                    {"nonstop", 1}, {"o'clock", 1}, {"a", 1}};
  const Answers words{"well lit", "Clever", "non-stop", "o'clock", "clever", "clever", "pn", "a"};
  const Judgement ranked = judged_by_ls07(words, gold);
  EXPECT_DOUBLE_EQ(value_of("best", ranked), 2.0 / 8);
  EXPECT_DOUBLE_EQ(value_of("oot", ranked), 12.0 / 8);
  EXPECT_EQ(value_of("best-mode", ranked), 0);
  EXPECT_EQ(value_of("oot-mode", ranked), 1);
  EXPECT_DOUBLE_EQ(value_of("best", judged_by_ls07(words, gold, {.are_guesses = true})), 12.0 / 8 / 8);
}

TEST(Ls07Rule, ReadsAWordWithAStraySpaceAsEachScorerDoes) {
  const Judgement judgement = judged_by_ls07({"pale"}, {{"pale", 4}, {"fair", 1}, {"pale", 1, 0, true}});
  EXPECT_DOUBLE_EQ(value_of("best", judgement), 4.0 / 6);
  EXPECT_DOUBLE_EQ(value_of("GAP", judgement), 1.0 / 2);
  EXPECT_DOUBLE_EQ(value_of("R@10", judgement), 1.0 / 3);
}

TEST(Ls07Rule, LeavesOutTheInstancesThatAMeasureDoesNotCount) {
  EXPECT_FALSE(is_counted("best", judged_by_ls07({"clever"}, {{"pn", 2}, {"clever", 1}})));
  EXPECT_FALSE(is_counted("best-mode", judged_by_ls07({"clever"}, {{"clever", 1}, {"smart", 1}})));
  EXPECT_FALSE(is_counted("GAP", judged_by_ls07({"clever"}, {{"well-lit", 2}})));
  const Judgement unanswered = judged_by_ls07({}, {{"clever", 2}});
  EXPECT_TRUE(is_counted("best", unanswered));
  EXPECT_FALSE(is_counted("best-precision", unanswered));
}

TEST(Ls07Rule, GapReadsTheRankingAndTheOthersReadThePredictions) {
  const std::vector<GoldEntry> gold{{"clever", 3}, {"well-lit", 2}, {"smart", 1}};
  const Judgement judgement = judged_by_ls07({"clever"}, gold, {Answers{"smart", "well-lit", "dull", "clever"}});
  EXPECT_DOUBLE_EQ(value_of("GAP", judgement), (1 + 4.0 / 3) / (3 + 4.0 / 2));
  EXPECT_DOUBLE_EQ(value_of("P@3", judgement), 1.0 / 3);
  EXPECT_DOUBLE_EQ(value_of("R@10", judgement), 1.0 / 3);
}

TEST(SwordsRule, SumsOverTheInstancesBeforeItDivides) {
  const Gold first = Gold::of_entries({{"a", 6, 10}, {"b", 5, 10}, {"c", 0, 3}, {"d", 1, 13}}, ScoringRule::swords);
  const Gold second = Gold::of_entries({{"a", 3, 3}, {"b", 2, 3}}, ScoringRule::swords);
  const std::vector judgements{judge(Answers{"x", "a", "b", "c", "d"}, "t", first), judge(Answers{}, "t", second)};
  const auto mean = [&](const char* metric) { return mean_score(parse_metric(metric), judgements); };
  EXPECT_DOUBLE_EQ(mean("Strict-P@10"), 1.0 / 5);
  EXPECT_DOUBLE_EQ(mean("Strict-R@10"), 1.0 / 3);
  EXPECT_DOUBLE_EQ(mean("Strict-F@10"), 2.0 / 8);
  EXPECT_DOUBLE_EQ(mean("Lenient-Fc@10"), 4.0 / 8);
  EXPECT_DOUBLE_EQ(mean("Lenient-P@1"), 1);
  EXPECT_DOUBLE_EQ(mean("Strict-P@1"), 0);
}

Gold random_gold(Random& random, ScoringRule rule) {
  std::map<std::string, GoldEntry> entries;
  for (const std::string& word : random.words(12)) {
    const std::size_t labels = rule == ScoringRule::swords ? 3 + random.below(8) : 0;
    entries[word + "x"] = {word + "x", labels > 0 ? random.below(labels + 1) : 1 + random.below(5), labels,
                           labels == 0 && random.below(5) == 0};
  }
  std::vector<GoldEntry> listed;
  listed.reserve(entries.size());
  for (const auto& [word, entry] : entries) listed.push_back(entry);
  std::ranges::stable_sort(listed, std::ranges::greater{}, &GoldEntry::votes);
  return Gold::of_entries(listed, rule);
}

Answers random_answers(Random& random) {
  Answers words;
  for (const std::string& word : random.words(15)) {
    if (std::ranges::count(words, word + "x") == 0) words.push_back(word + "x");
  }
  return words;
}

TEST(SubstitutionOracles, BoundEveryDefaultMetricOfRandomAnswers) {
  Random random(5);
  for (const ScoringRule rule : {ScoringRule::ls07, ScoringRule::swords}) {
    for (int round = 0; round < 300; ++round) {
      const Gold gold = random_gold(random, rule);
      const Attempted own{random_answers(random)};
      const auto bounds = judge_best_orders(own, "t", gold);
      for (const Metric& metric : default_metrics(rule, MetricUse::table)) {
        ASSERT_LE(metric.score(judge(own.words, "t", gold)), metric.score(bounds.ranking) + 1e-12) << metric.name;
        ASSERT_LE(metric.score(bounds.ranking), metric.score(bounds.gold) + 1e-12) << metric.name;
        ASSERT_LE(metric.score(bounds.gold), 1 + 1e-12) << metric.name;
      }
    }
  }
}

TEST(LinearisedScores, GiveTheIntervalOfABootstrapThatRecomputesTheRatio) {
  Random random(7);
  constexpr std::size_t size = 400;
  std::vector<Judgement> judgements;
  std::vector<std::size_t> clusters;
  for (std::size_t i = 0; i < size; ++i) {
    const Gold gold = random_gold(random, ScoringRule::swords);
    judgements.push_back(judge(random_answers(random), "t", gold));
    clusters.push_back(i);
  }
  const Metric metric = parse_metric("Strict-F@10");
  std::vector<double> recomputed;
  for (int resample = 0; resample < 2000; ++resample) {
    Tally drawn;
    for (std::size_t i = 0; i < size; ++i) drawn += Tally::of(metric, judgements[random.below(size)]);
    recomputed.push_back(drawn.mean());
  }
  std::ranges::sort(recomputed);
  const Estimate estimate = estimate_means(std::array{linearised_scores(metric, judgements)}, clusters, {}).front();
  EXPECT_NEAR(estimate.mean, mean_score(metric, judgements), 1e-12);
  const double width = recomputed[1950] - recomputed[50];
  EXPECT_NEAR(estimate.low, recomputed[50], 0.05 * width);
  EXPECT_NEAR(estimate.high, recomputed[1950], 0.05 * width);
}

}  // namespace
}  // namespace lexgrid::test
