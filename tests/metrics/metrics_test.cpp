#include <algorithm>

#include "metrics/metric.h"
#include "metrics/official_report.h"
#include "metrics/oracle.h"
#include "tests/support/fixtures.h"

namespace lexgrid::test {
namespace {

Gold gold_of(const std::vector<std::string>& votes) {
  std::vector<GoldWord> words;
  words.reserve(votes.size());
  for (const std::string& word : votes) words.push_back({word, 1});
  return {words, "aa"};
}

// Changing these values needs a new scoring_version.
TEST(Metrics, FollowTheirDefinitions) {
  ASSERT_EQ(scoring_version, 2);
  const Gold gold = gold_of({"aa", "aa", "aa", "big", "big", "huge", "huge", "large"});
  const std::vector<std::string> predictions{"aa", "large", "Big", "large", "huge"};
  const Judgement judgement = judge(predictions, "aa", gold);
  EXPECT_THAT(judgement.marks, ElementsAre(Mark::hit, Mark::miss, Mark::top_hit));
  const std::map<std::string, double> expected{
      {"ACC@1", 1},           {"MAP@2", 0.5},         {"MAP@5", (1 + 2.0 / 3) / 5}, {"Potential@3", 1},
      {"Accuracy@2@top1", 0}, {"Accuracy@3@top1", 1}, {"Precision@2", 0.5},         {"Precision@25", 2.0 / 3},
      {"Recall@1", 1.0 / 3}};
  for (const auto& [name, value] : expected) EXPECT_DOUBLE_EQ(parse_metric(name).score(judgement), value) << name;
}

TEST(Metrics, AreZeroWithoutPredictionsOrGold) {
  for (const Metric& metric : extended_metrics()) {
    EXPECT_EQ(metric.score({{}, 3}), 0);
    EXPECT_EQ(metric.score({{Mark::miss}, 0}), 0);
  }
}

TEST(Metrics, AreNamedInAnyCaseOrRefusedWithASuggestion) {
  EXPECT_EQ(parse_metric("map@15").name, "MAP@15");
  EXPECT_EQ(parse_metric("ACC@4@Top1").name, "Accuracy@4@top1");
  EXPECT_EQ(parse_metrics("all, MAP@11").size(), 52);
  EXPECT_THAT(error_of([] { parse_metric("Potental@7"); }), HasSubstr("did you mean 'Potential@7'?"));
  EXPECT_THAT(error_of([] { parse_metric("MAP@0"); }), HasSubstr("unknown metric"));
}

TEST(Metrics, ArePrintedFlooredAsPythonPrintsThem) {
  EXPECT_EQ(official_number(0.50909), "0.509");
  EXPECT_EQ(official_number(0.99999), "0.9999");
  EXPECT_EQ(official_number(1), "1.0");
  EXPECT_EQ(official_number(0), "0.0");
}

TEST(Oracles, BoundEveryOrderOfRandomCandidates) {
  Random random(7);
  for (int round = 0; round < 300; ++round) {
    const Gold gold = gold_of(random.words(10));
    const std::vector<std::string> words = random.words(12);
    std::vector<CandidateList> lists(1);
    for (const std::string& word : words) lists[0].push_back({word});
    const Judgement real = judge(words, "aa", gold);
    const Judgement selected = judge(words_of(merge(keep_gold(lists, gold))), "aa", gold);
    const Judgement ordered = judge(best_order(words_of(merge(lists)), gold), "aa", gold);
    const Judgement perfect = judge(perfect_answer(gold), "aa", gold);
    for (const Metric& metric : extended_metrics()) {
      EXPECT_LE(metric.score(real), metric.score(selected)) << metric.name;
      EXPECT_LE(metric.score(real), metric.score(ordered)) << metric.name;
      EXPECT_LE(metric.score(ordered), metric.score(perfect)) << metric.name;
      EXPECT_LE(metric.score(perfect), 1) << metric.name;
    }
  }
}

TEST(Oracles, APerfectSystemHasTheKnownMapAt10) {
  REQUIRE_PUBLIC_DATA();
  for (const auto& [language, expected] : {std::pair{"en", 0.8670}, {"es", 0.8421}, {"pt", 0.7566}}) {
    const Dataset dataset = public_dataset(std::string("tsar2022-") + language + "-test");
    std::vector<Judgement> judgements;
    judgements.reserve(dataset.gold.size());
    for (const Gold& gold : dataset.gold) judgements.push_back(judge(perfect_answer(gold), "", gold));
    EXPECT_NEAR(mean_score(parse_metric("MAP@10"), judgements), expected, 1e-4) << language;
  }
}

}  // namespace
}  // namespace lexgrid::test
