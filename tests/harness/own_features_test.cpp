#include <fmt/format.h>
#include <gtest/gtest.h>

#include "core/text.h"
#include "tests/support/fixtures.h"
#include "tests/support/program.h"

namespace lexgrid::test {
namespace {

/// The gold is always "big". `short.py` favours short words, and logs those that it is asked about.
class OwnFeatures : public testing::Test {
 protected:
  void SetUp() override {
    REQUIRE_PYTHON();
    std::string lists;
    for (const std::string part : {"train", "test"}) {
      std::string gold;
      for (std::size_t row = 0; row < 30; ++row) {
        const std::string instance = fmt::format("Row {0} of {1} is vast{0}.\tvast{0}", row, part);
        gold += instance + "\tbig\n";
        lists += instance + "\tenormous\tlarge\tbig\tox\n";
      }
      workspace.write(part + ".tsv", gold);
    }
    workspace.write("lists.tsv", lists);
    workspace.write("counts.txt", "large 900\nenormous 90\nbig 9\nox 1\n");
    script("short.py", R"(print(*words, file=open("asked", "a")); answer = {"scores": [-len(w) for w in words]})");
  }

  /// The statements set `answer`.
  void script(const std::string& name, const std::string& statements) const {
    workspace.write(name, fmt::format("import json, sys\nfor line in sys.stdin:\n request = json.loads(line)\n"
                                      " words = request.get('words')\n {}\n"
                                      " print(json.dumps({{'id': request['id'], **answer}}), flush=True)\n",
                                      statements));
  }

  static std::string program(const std::string& name) {
    return fmt::format("{{program: {{script: {}, interpreter: '{}'}}}}", name, python_program());
  }

  Finished run(const std::string& axes, const std::string& flags = "") const {
    workspace.write("e.yaml", fmt::format("features:\n  mine: {}\n  counts: {{frequency: {{list: counts.txt}}}}\n"
                                          "grid:\n  dataset: {{path: test.tsv, language: en}}\n"
                                          "  model: {{lists: lists.tsv}}\n  {}\n",
                                          program("short.py"), axes));
    return workspace.lexgrid("run e.yaml " + flags);
  }

  /// Returns each run's predictions for the first instance.
  std::vector<std::string> predictions(const std::string& axes, const std::string& flags = "") const {
    const Finished finished = run(axes, flags);
    EXPECT_EQ(finished.status, 0) << finished.errors;
    return workspace.query(
        "SELECT (SELECT group_concat(word, ' ') FROM (SELECT word FROM predictions p WHERE p.run_id = r.run_id AND "
        "instance = 1 ORDER BY rank)) FROM runs r WHERE latest ORDER BY ranker");
  }

  Workspace workspace;
};

TEST_F(OwnFeatures, AChainSweepsWeightsAndAsksAboutItsTopOnce) {
  EXPECT_THAT(predictions("ranker: [[vote, {weighted: {weights: {mine: 1, counts: [0, 9]}, top: 3}}]]"),
              ElementsAre("big large enormous ox", "large enormous big ox"));
  // Each row is asked about once for the answer, and once for the selection oracle.
  const auto asked = split_list(contents_of(workspace / "asked"), '\n');
  EXPECT_THAT(asked, AllOf(testing::SizeIs(60), testing::Contains("enormous large big").Times(30)));
  EXPECT_THAT(workspace.query("SELECT word, value, count(*) FROM features WHERE feature = 'mine' AND instance = 1 "
                              "GROUP BY word, value ORDER BY word"),
              ElementsAre("big|-3|2", "enormous|-8|2", "large|-5|2"));
  EXPECT_THAT(workspace.printed("table e.yaml --rows ranker.weights.counts --metrics ACC@1 --format csv"),
              AllOf(testing::ContainsRegex("\n0,.*1\\.0000"), testing::ContainsRegex("\n9,.*0\\.0000")));
}

TEST_F(OwnFeatures, AnEditedFeatureRunsAgain) {
  const std::string ranker = "ranker: {weighted: {weights: {mine: 1}}}";
  EXPECT_THAT(predictions(ranker), ElementsAre("ox big large enormous"));
  script("short.py", R"(answer = {"scores": [None if w == "ox" else len(w) for w in words]})");
  EXPECT_THAT(predictions(ranker), ElementsAre("enormous ox large big"));
  EXPECT_THAT(workspace.query("SELECT count(*) FROM features WHERE value IS NULL"), ElementsAre("30"));
}

TEST_F(OwnFeatures, ARedefinedFeatureSupersedesItsRunsAndIsANamesakeElsewhere) {
  ASSERT_EQ(run("ranker: {weighted: {weights: {mine: [1, 2]}}}").status, 0);
  const std::string redefined = "--set features.mine=place --set ranker.weighted.weights.mine=1";
  ASSERT_EQ(workspace.lexgrid("run e.yaml --set name=other " + redefined).status, 0);
  EXPECT_THAT(workspace.printed("table --experiment e --experiment other"),
              HasSubstr("Here feature mine has the digest"));
  ASSERT_EQ(workspace.lexgrid("run e.yaml " + redefined).status, 0);
  EXPECT_THAT(workspace.query("SELECT count(*) FROM runs WHERE experiment = 'e' AND latest"), ElementsAre("1"));
}

TEST_F(OwnFeatures, TheTopOfALinkIsAFieldAndItsValuesShareOneProgram) {
  script(
      "rank.py",
      R"(import os; print(os.getpid(), file=open("pids", "a")); answer = {"words": [c["word"] for c in request["lists"][0]][::-1]})");
  std::string ranker = program("rank.py");
  ranker.insert(ranker.size() - 2, ", top: [2, 3]");
  EXPECT_THAT(predictions("ranker: [[vote, " + ranker + "]]"),
              ElementsAre("large enormous big ox", "big large enormous ox"));
  const auto pids = split_list(contents_of(workspace / "pids"), '\n');
  EXPECT_THAT(pids, testing::Each(pids.at(0)));
  EXPECT_THAT(workspace.printed("table e.yaml --where ranker.top=3 --metrics ACC@1"),
              AllOf(HasSubstr("1.0000"), Not(HasSubstr("0.0000"))));
}

TEST_F(OwnFeatures, AreLearntFromAtAnyLinkOfAChain) {
  const std::string learned = "{learned: {train_on: none, train_file: train.tsv, folds: 0, trees: 20, features: ";
  const auto found =
      predictions(fmt::format("ranker: [{0}mine}}}}, [{0}counts}}}}, {0}mine+place, top: 2}}}}], [{{weighted: "
                              "{{weights: {{mine: -1}}}}}}, {0}counts}}}}]]",
                              learned));
  EXPECT_THAT(found, AllOf(testing::SizeIs(3), testing::Each(testing::StartsWith("big "))));
}

TEST_F(OwnFeatures, AreExportedWithTheGold) {
  ASSERT_EQ(run("ranker: {weighted: {weights: {mine: 1, \"spelling: spaces\": 1}, top: 3}}", "--limit 1").status, 0);
  EXPECT_EQ(workspace.printed("export " + workspace.query("SELECT run_id FROM runs").at(0) + " --features"),
            "instance,sentence,target,word,votes,mine,spelling: spaces\n"
            "1,Row 0 of test is vast0.,vast0,big,1,-3,0\n"
            "1,Row 0 of test is vast0.,vast0,enormous,0,-8,0\n"
            "1,Row 0 of test is vast0.,vast0,large,0,-5,0\n");
}

TEST_F(OwnFeatures, ServeAFilterAndAProgramIsAFilterToo) {
  script("keep.py", R"(answer = {"words": [w for w in reversed(words) if w != "large"]})");
  EXPECT_THAT(
      predictions(fmt::format("filter: [[{}, {{threshold: {{feature: mine, most: -3}}}}]]", program("keep.py"))),
      ElementsAre("enormous big"));
}

TEST_F(OwnFeatures, AGeneratorsScoresAreAFeature) {
  script("generate.py", R"(answer = {"words": ["a", "b", "c"], "scores": [-2, 7, 0.5]})");
  EXPECT_THAT(predictions("ranker: {weighted: {weights: {score: 1}}}",
                          "--set " + shell_word("model=" + program("generate.py"))),
              ElementsAre("b c a"));
}

TEST_F(OwnFeatures, AWrongAnswerFailsItsCellAndIsNotCached) {
  for (const char* scores : {"[1]", "['1'] * 4", "[float('nan')] * 4"}) {
    script("short.py", fmt::format("answer = {{'scores': {}}}", scores));
    const Finished finished = run("ranker: [model_order, {weighted: {weights: {mine: 1}}}]");
    EXPECT_THAT(finished.output, HasSubstr("a finite number or null for each of the 4 words")) << scores;
    EXPECT_THAT(finished.errors, HasSubstr("1 of 2 cells failed"));
  }
}

TEST_F(OwnFeatures, MistakesAreNamedBeforeAnyWork) {
  for (const auto& [ranker, message] : std::map<std::string, std::string>{
           {"{weighted: {weights: {mien: 1}}}", "e.yaml:7: unknown feature 'mien'; did you mean 'mine'"},
           {"{weighted: {weights: {mine: much}}}", "the weight of mine must be a number"},
           {"{weighted: {weights: {program: 1}}}", "the feature program needs 'script'"},
           {"{weighted: {weights: mine}}", "weights must be a mapping"},
           {"weighted", "needs 'weights'"},
           {"{learned: {features: mine+spelin}}", "did you mean 'spelling'"}}) {
    EXPECT_THAT(run("ranker: " + ranker).errors, HasSubstr(message));
  }
  EXPECT_THAT(run("", "--set features.place=spelling").errors, HasSubstr("'place' is the name of a built-in feature"));
  EXPECT_THAT(run("", "--set features.Mine=place").errors, HasSubstr("'Mine' is 'mine' in another case"));
  EXPECT_THAT(run("", "--set features.seed=place").errors, HasSubstr("kept for seeds"));
  EXPECT_THAT(run("", "--set 'features.mine=[frequency, spelling]'").errors, HasSubstr("'mine' is of several kinds"));
  EXPECT_FALSE(fs::exists(workspace / "lexgrid.db"));
}

}  // namespace
}  // namespace lexgrid::test
