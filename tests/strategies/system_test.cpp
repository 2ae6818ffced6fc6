#include "strategies/system.h"

#include <cmath>

#include <fmt/ranges.h>

#include "core/text.h"
#include "strategies/registries.h"
#include "tests/support/workbench.h"

namespace lexgrid::test {
namespace {

/// Gives each word its listed value, and remembers what it was asked.
class Listed : public WordFeature {
 public:
  explicit Listed(std::map<std::string, double> values) : values_(std::move(values)) {}

  FeatureTable describe(const Pool& pool) override {
    asked.insert(asked.end(), pool.words.begin(), pool.words.end());
    const auto value = [&](std::size_t i) { return values_.contains(pool.words[i]) ? values_.at(pool.words[i]) : NAN; };
    return {{"", pool.each(value)}};
  }

  std::vector<std::string> asked;

 private:
  std::map<std::string, double> values_;
};

class Systems : public testing::Test {
 protected:
  void add_ranker(const std::string& name, const Settings& settings = {}, std::vector<UsedFeature> used = {},
                  std::size_t top = 0) {
    system.rankers.push_back(
        {rankers_.emplace_back(bench.make(rankers().at(name), settings)).get(), std::move(used), top});
  }

  void add_weighted(const std::vector<std::pair<Feature*, double>>& weighted, std::size_t top = 0) {
    FeatureWeights weights;
    std::vector<UsedFeature> used;
    for (const auto& [feature, weight] : weighted) {
      weights.emplace_back(fmt::format("f{}", weights.size() + 1), weight);
      used.push_back({one_column_of(weights.back().first), feature});
    }
    add_ranker("weighted", {{"weights", weights}}, used, top);
  }

  /// Takes each generator's words, split by spaces.
  System::Answer answer(const std::vector<std::string>& lists) const {
    std::vector<Generation> generations(lists.size(), {.proposals = {{}}});
    std::vector<const Generation*> pointers;
    for (std::size_t i = 0; i < lists.size(); ++i) {
      for (const std::string& word : split_list(lists[i], ' '))
        generations[i].proposals[0].candidates.push_back({word});
      pointers.push_back(&generations[i]);
    }
    return system.rank(instance, system.filter(instance, pointers, 0).lists);
  }

  std::string ranked(const std::vector<std::string>& lists) const {
    return fmt::to_string(fmt::join(answer(lists).words, " "));
  }

  Workbench bench;
  const Instance instance{"en", "A vast hall.", "vast", Span{2, 6}};
  System system{.candidates = 20};

 private:
  std::vector<std::unique_ptr<Ranker>> rankers_;
};

TEST_F(Systems, ALaterRankerReordersTheFirstWordsAndItsFeaturesSeeThoseAlone) {
  Listed mine({{"a", 1}, {"b", 2}, {"c", 3}, {"d", 9}, {"e", 10}});
  add_ranker("vote");
  add_weighted({{&mine, 1}}, 3);
  const System::Answer given = answer({"a vast b c d e", "c vast"});
  EXPECT_THAT(given.words, ElementsAre("c", "b", "a", "d", "e"));
  EXPECT_THAT(mine.asked, ElementsAre("c", "a", "b"));
  EXPECT_EQ(given.scored.words, mine.asked);
  EXPECT_EQ(given.scored.all_columns().at(0).name, "f1");
  EXPECT_THAT(given.scored.all_columns().at(0).values, ElementsAre(3, 1, 2));
}

TEST_F(Systems, TheListsTakeTurnsToGiveTheFirstRankerItsTop) {
  add_ranker("frequency", {{"list", bench.file("list", "d 9\nb 7\nx 5\na 3\n")}}, {}, 3);
  EXPECT_EQ(ranked({"a b c", "x d"}), "b x a d c");
}

TEST_F(Systems, OnlyTheLastRankersFeaturesAreReported) {
  Listed mine({{"a", 1}, {"b", 2}});
  add_weighted({{&mine, 1}});
  add_ranker("model_order");
  EXPECT_EQ(ranked({"a b"}), "b a");
  EXPECT_THAT(answer({"a b"}).scored.words, testing::IsEmpty());
}

TEST_F(Systems, WeightedSumsStandardScores) {
  Listed large({{"a", 1000}, {"b", 2000}, {"c", 3000}});
  Listed small({{"a", 0.3}, {"b", 0}, {"c", 0}});
  add_weighted({{&large, 1}, {&small, 2}});
  // The scores of the first are -1.2247, 0 and 1.2247, and those of the second 1.4142, -0.7071 and -0.7071.
  const CandidateList list = answer({"a b c"}).ranked;
  EXPECT_THAT(words_of(list), ElementsAre("a", "c", "b"));
  EXPECT_NEAR(list[0].scores.at("score"), 1.6037, 1e-4);
  EXPECT_NEAR(list[1].scores.at("score"), -0.1895, 1e-4);
  EXPECT_NEAR(list[2].scores.at("score"), -1.4142, 1e-4);
}

TEST_F(Systems, WeightedCanSumTheFeaturesOwnValues) {
  Listed large({{"a", 1000}, {"b", 2000}, {"c", 3000}});
  Listed small({{"a", 0.3}, {"b", 0.1}});
  add_ranker("weighted", {{"weights", FeatureWeights{{"f1", 0.001}, {"f2", 20}}}, {"standardize", false}},
             {{one_column_of("f1"), &large}, {one_column_of("f2"), &small}});
  const CandidateList list = answer({"b c a"}).ranked;
  ASSERT_THAT(words_of(list), ElementsAre("c", "a", "b"));
  EXPECT_NEAR(list[0].scores.at("score"), 3 + 4, 1e-9);
  EXPECT_NEAR(list[1].scores.at("score"), 1 + 6, 1e-9);
  EXPECT_NEAR(list[2].scores.at("score"), 2 + 2, 1e-9);
}

TEST_F(Systems, WeightedTakesAnUnknownValueForTheMean) {
  Listed mine({{"a", -1e308}, {"c", 1e308}});
  add_weighted({{&mine, 1}});
  EXPECT_EQ(ranked({"a b c"}), "c b a");
  EXPECT_EQ(ranked({"b a"}), "b a");
  EXPECT_EQ(ranked({"vast"}), "");
}

TEST_F(Systems, WeightedKeepsTheOrderOfSumsThatDifferByRoundingAlone) {
  Random random(5);
  for (int round = 0; round < 200; ++round) {
    std::map<std::string, double> values;
    std::map<std::string, double> scaled;
    const double factor = 0.1 * static_cast<double>(1 + random.below(99));
    for (const char* word : {"a", "b", "c", "d", "e"}) {
      values[word] = static_cast<double>(random.below(1000)) / 7;
      scaled[word] = values[word] * factor + 0.3;
    }
    Listed first(values);
    Listed second(scaled);
    system.rankers.clear();
    add_weighted({{&first, factor}, {&second, -factor}});
    EXPECT_EQ(ranked({"a b c d e"}), "a b c d e") << round;
  }
}

TEST_F(Systems, AColumnIsChosenByItsName) {
  const auto spelling = bench.make(features().at("spelling"));
  add_ranker("weighted", {{"weights", FeatureWeights{{"", 1}}}},
             {{one_column_of("spelling: start shared with the target"), spelling.get()}});
  EXPECT_EQ(ranked({"enormous van vase"}), "vase van enormous");
  system.rankers.front().features.front().request = one_column_of("spelling: leters");
  EXPECT_THAT([&] { ranked({"big"}); }, testing::ThrowsMessage<Error>(HasSubstr("did you mean 'letters'")));
}

TEST_F(Systems, AThresholdKeepsItsBoundsAndDropsUnknownValues) {
  Listed mine({{"a", 1}, {"b", 2}, {"c", 3}, {"d", 4}});
  const auto filter = bench.make(filters().at("threshold"), {{"least", 2.0}, {"most", 3.0}});
  const System::FilterLink link{"threshold", filter.get(), {{one_column_of("mine"), &mine}}};
  add_ranker("model_order");
  system.filters = {link};
  EXPECT_EQ(ranked({"d c x b a c"}), "c b");
  system.post_filters = std::exchange(system.filters, {});
  EXPECT_EQ(ranked({"d c x b a c"}), "c b");
  EXPECT_EQ(answer({"d c x b a c"}).post_filter_traces.at(0).dropped(), 3);
}

TEST_F(Systems, DescribeWhatTheLastRankerWouldBeGivenWithoutCallingIt) {
  Listed mine({{"a", 1}, {"b", 2}, {"c", 3}});
  add_weighted({{&mine, 1}});
  const auto place = bench.make(features().at("place"));
  system.rankers.push_back({nullptr, {{{"place"}, place.get()}}, 2});
  const Description description = system.describe(instance, {{{"a"}, {"b"}, {"c"}}});
  EXPECT_THAT(description.words, ElementsAre("c", "b"));
  EXPECT_THAT(description.all_columns().at(0).values, ElementsAre(1, 2));
}

}  // namespace
}  // namespace lexgrid::test
