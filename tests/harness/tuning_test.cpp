#include <set>

#include "harness/config/experiment.h"
#include "tests/harness/results_fixture.h"

namespace lexgrid::test {
namespace {

Experiment searching(const std::string& search, const std::string& ranker) {
  const TemporaryFolder folder;
  return load_experiment(folder.write(
      "e.yaml",
      fmt::format("search: {}\ngrid:\n  dataset: sample\n  model: a/b\n  ranker: {{rcml: {}}}\n", search, ranker)));
}

std::vector<double> drawn(const Experiment& experiment, const std::string& parameter) {
  std::vector<double> values;
  values.reserve(experiment.cells.size());
  for (const CellSpec& cell : experiment.cells)
    values.push_back(cell.ranker->links.front().parameters.get<double>(parameter));
  return values;
}

TEST(Search, ALargerBudgetBeginsWithTheSameTrials) {
  const std::string ranges = "{meaning: {range: [1, 5]}, simplicity: {choice: [0, 3]}}";
  for (const char* method : {"random", "sobol"}) {
    const auto values = [&](int budget, int seed) {
      return drawn(searching(fmt::format("{{method: {}, budget: {}, seed: {}}}", method, budget, seed), ranges),
                   "meaning");
    };
    std::vector<double> more = values(40, 3);
    ASSERT_EQ(more.size(), 40);
    EXPECT_THAT(more, testing::Each(AllOf(testing::Ge(1), testing::Le(5))));
    more.resize(10);
    EXPECT_EQ(more, values(10, 3)) << method;
    EXPECT_NE(more, values(10, 4)) << method;
  }
}

TEST(Search, SobolPointsFillALogRangeEvenly) {
  std::map<int, int> decades;
  for (const double value :
       drawn(searching("{method: sobol, budget: 64}", "{meaning: {log_range: [0.01, 100]}}"), "meaning"))
    ++decades[static_cast<int>(std::floor(std::log10(value)))];
  ASSERT_EQ(decades.size(), 4);
  for (const auto& [decade, count] : decades) EXPECT_NEAR(count, 16, 1) << decade;
}

TEST(Search, NamesAMistakeThatNoTrialMeets) {
  EXPECT_THAT(error_of([] { searching("{budget: 1}", "{meaning: {range: [-0.001, 1000]}}"); }), HasSubstr("e.yaml:5"));
  EXPECT_THAT(error_of([] { searching("{budget: 1}", "{meaning: {log_range: [0, 1]}}"); }), HasSubstr("e.yaml:5"));
  EXPECT_THAT(error_of([] { searching("{budget: 99999999}", "{meaning: {range: [0, 1]}}"); }), HasSubstr("e.yaml"));
}

class Selecting : public Results {
 protected:
  /// `early` is right on rows 1 to 40 and `late` on the other 80. The development set has 30 rows like the first.
  void run_both(const std::string& development_sentence) const {
    std::string development;
    std::string right;
    std::string wrong;
    for (std::size_t row = 1; row <= 30; ++row) {
      const std::string instance = fmt::format(fmt::runtime(development_sentence), row) + "\tvast\t";
      development += instance + "big\n";
      right += instance + "big\n";
      wrong += instance + "red\n";
    }
    workspace.write("dev.tsv", development);
    workspace.write("dev-early.tsv", right);
    workspace.write("dev-late.tsv", wrong);
    write_rows("early.tsv", [](std::size_t row) { return row < 40 ? "big" : "red"; });
    write_rows("late.tsv", [](std::size_t row) { return row < 40 ? "red" : "big"; });
    for (const auto& [data, prefix] : {std::pair("dev", "dev-"), std::pair("data", "")}) {
      workspace.write("s.yaml",
                      fmt::format("name: {0}\ngrid:\n  dataset: {{path: {0}.tsv, language: en}}\n  model: [{{lists: "
                                  "{1}early.tsv, name: early}}, {{lists: {1}late.tsv, name: late}}]\n",
                                  data, prefix));
      ok("run s.yaml --db s.db");
    }
  }
};

TEST_F(Selecting, ReportsTheDevelopmentSetsChoiceThoughAnotherDoesBetterOnTest) {
  run_both("Room {} is vast.");
  EXPECT_THAT(rows("select --db s.db --dev dev.tsv --metrics ACC@1"),
              ElementsAre("on dev.tsv|early|0.3333", "best on test|late|0.6666"));
  EXPECT_THAT(ok("select --db s.db --dev dev.tsv"),
              HasSubstr("The best of 2 by ACC@1 on the data that it is scored on"));
}

TEST_F(Selecting, TakesAFileAndBreaksTiesWhateverWasRunLast) {
  workspace.write("twin.tsv", contents_of(workspace / "good.tsv"));
  workspace.write("e.yaml",
                  "grid: {dataset: {path: data.tsv, language: en}, model: [{lists: twin.tsv}, {lists: good.tsv}]}");
  ok("run e.yaml --db s.db");
  const auto before = rows("select e.yaml --db s.db --folds 2");
  EXPECT_THAT(before.at(0), HasSubstr("good.tsv"));
  ok("run e.yaml --db s.db --set 'model={lists: good.tsv}'");
  EXPECT_EQ(rows("select e.yaml --db s.db --folds 2"), before);
}

TEST_F(Selecting, NeverChoosesOnATestSentence) {
  run_both("HALL {} is vast !");
  EXPECT_THAT(refusal("select --db s.db --dev dev.tsv"), HasSubstr("nothing would be held out"));
}

TEST_F(Selecting, ScoresAFoldByWhatIsBestOnTheOthers) {
  // Each list is right on half the sentences, so what is best without a sentence is wrong on it.
  write_rows("even.tsv", [](std::size_t row) { return row % 2 == 0 ? "big" : "red"; });
  write_rows("odd.tsv", [](std::size_t row) { return row % 2 == 0 ? "red" : "big"; });
  ok("run e.yaml --db s.db --set 'model=[{lists: even.tsv}, {lists: odd.tsv}]' --set ranker=model_order");
  const auto table = rows("select --db s.db --folds 120 --metrics ACC@1");
  EXPECT_EQ(table.at(120), "all folds|each fold's own|0.0000");
  EXPECT_THAT(table.at(121), AllOf(HasSubstr("best on test"), HasSubstr("0.5000")));
  EXPECT_THAT(refusal("select --db s.db --folds 121"), HasSubstr("need as many sentences"));
  EXPECT_THAT(refusal("select --db s.db"), HasSubstr("either --dev"));
}

TEST_F(Selecting, ShowsWhichSettingMattered) {
  ok("run e.yaml --db s.db --set ranker=model_order --set 'candidates=[3, 5, 9]'");
  const auto effects = tables("select --db s.db --folds 3").at(1).at("rows");
  const auto text = [&](int row, int column) { return effects.at(row).at("cells").at(column).value("text", ""); };
  EXPECT_EQ(text(0, 0) + ' ' + text(0, 1) + ' ' + text(0, 2) + ' ' + text(0, 3), "model 100 0.5000 good");
  EXPECT_EQ(text(1, 0) + ' ' + text(1, 1), "candidates 0");
}

}  // namespace
}  // namespace lexgrid::test
