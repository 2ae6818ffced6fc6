#include "results/selection/selection.h"

#include "results/selection/system.h"
#include "results/selection/system_labels.h"
#include "tests/results/store_fixture.h"

namespace lexgrid::test {
namespace {

/// The rankers `vote`, two seeds of `learned` and two settings of "Mine", which score 0.5, 1, 0, 1 and 0.5.
class StoredGrid : public StoreFixture {
 protected:
  void SetUp() override {
    RunWriter writer = writer_to(database);
    std::size_t place = 0;
    const auto add = [&](const ChainLink& ranker, const char* first, const char* second) {
      CellRecord cell = cell_with({ranker});
      cell.place = place++;
      writer.save(cell, answering(first, second));
    };
    add(link_to("vote"), "big", "red");
    add(link_to("learned", {default_setting("trees.seed", 1)}), "big", "small");
    add(link_to("learned", {given_setting("trees.seed", 2)}), "red", "red");
    add(link_to("weighted", {given_setting("top", 3), given_setting("cut", true)}, "Mine"), "big", "small");
    add(link_to("weighted", {given_setting("top", 5), given_setting("cut", true)}, "Mine"), "red", "small");
  }

  std::vector<std::string> rankers_where(const std::vector<std::string>& conditions) const {
    Selection selection;
    for (const std::string& text : conditions) selection.add(Condition::parse(text));
    std::vector<std::string> shown;
    for (const StoredRun& run : select_runs(reader, selection)) shown.push_back(value_of(run, {"ranker"}));
    return shown;
  }
};

TEST_F(StoredGrid, AConditionTakesALabelANameOrAParameter) {
  EXPECT_THAT(rankers_where({"ranker=learned"}), ElementsAre("learned", "learned(trees={seed=2})"));
  EXPECT_THAT(rankers_where({"ranker.trees.seed=1"}), ElementsAre("learned"));
  EXPECT_THAT(rankers_where({"ranker=Mine"}), ElementsAre("Mine(top=3)", "Mine(top=5)"));
  EXPECT_THAT(rankers_where({"ranker=weighted(top=5,cut=true)"}), ElementsAre("Mine"));
  EXPECT_THAT(rankers_where({"ranker=Mine(top=3)", "ranker=v*"}), ElementsAre("vote", "Mine"));
  EXPECT_THAT(rankers_where({"ranker!=Mine", "ranker.trees.seed!=2.0"}), ElementsAre("vote", "learned"));
}

TEST_F(StoredGrid, AValueThatNoRunHasIsAnError) {
  EXPECT_THAT(error_of([&] { rankers_where({"ranker=Mane"}); }), HasSubstr("did you mean 'Mine'"));
  EXPECT_THAT(error_of([&] { rankers_where({"ranker.tops=3"}); }), HasSubstr("did you mean 'ranker.top'"));
}

TEST_F(StoredGrid, AReferenceFindsOneRunOrItsSeeds) {
  std::vector<StoredRun> runs = select_runs(reader, {});
  EXPECT_EQ(&find_run(runs, runs[2].id.substr(0, 6)), &runs[2]);
  EXPECT_EQ(&find_run(runs, "Mine(top=5)"), &runs[4]);
  EXPECT_EQ(&find_run(runs, "ranker=weighted(top=3,cut=true),context=copy"), &runs[3]);
  EXPECT_THAT(find_seeded_runs(runs, "ranker=learned"), ElementsAre(&runs[1], &runs[2]));
  EXPECT_THAT(error_of([&] { find_seeded_runs(runs, "Mine"); }), HasSubstr("it fits 2 runs"));
  runs[0].name = "Mine";
  EXPECT_EQ(&find_run(runs, "Mine"), runs.data());
}

TEST_F(StoredGrid, ASystemIsTheMeanOverItsSeeds) {
  const std::vector<StoredRun> runs = select_runs(reader, {});
  EXPECT_EQ(make_systems(runs, false).size(), 5);
  std::vector<ScoredSystem> systems = make_systems(runs, true);
  const std::vector<Metric> metrics = parse_metrics("ACC@1");
  score_systems(reader, systems, metrics);
  EXPECT_THAT(system_labels(systems, {}), ElementsAre("vote", "learned", "Mine(top=3)", "Mine(top=5)"));
  EXPECT_THAT(systems.at(1).scores, ElementsAre(0.5));
  EXPECT_THAT(systems.at(1).spreads, ElementsAre(testing::DoubleEq(std::sqrt(0.5))));
  EXPECT_THAT(instance_scores(reader, systems.at(1), metrics).own, ElementsAre(ElementsAre(0.5, 0.5)));

  keep_top(systems, 1, "ACC@1");
  ASSERT_EQ(systems.size(), 1);
  EXPECT_EQ(&systems[0].run(), &runs[3]);
  EXPECT_THAT(systems[0].caveats, ElementsAre(chosen_caveat(1, 4, "ACC@1")));
}

TEST_F(StoredGrid, OneNameNeverMakesAMeanOfOtherSettings) {
  std::vector<StoredRun> runs = reader.runs();
  EXPECT_EQ(value_of(runs[3], {"ranker"}), value_of(runs[4], {"ranker"}));
  EXPECT_FALSE(differ_in_seeds_alone(std::vector<const StoredRun*>{&runs[3], &runs[4]}));
}

TEST(SystemLabels, DropAModelsOwnerButNoPartOfAGenerator) {
  std::vector runs{as_stored(cell_with({link_to("vote")})),
                   as_stored(cell_with({link_to("vote")}, link_to("copy"), "g"))};
  runs[1].settings.source = SourceKind::generator;
  runs[1].settings.on("model") = {link_to("program", {given_setting("script", "tools/g.py")})};
  runs[1].labels.model = "program(script=tools/g.py)";
  EXPECT_THAT(system_labels(make_systems(runs, false), {}), ElementsAre("bert", "program(script=tools/g.py)"));
}

}  // namespace
}  // namespace lexgrid::test
