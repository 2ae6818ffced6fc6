#include "tests/harness/grid_fixture.h"
#include "tests/harness/results_fixture.h"

// What becomes of stored runs when their experiment file is edited afterwards.
namespace lexgrid::test {
namespace {

class EditedFile : public Results {
 protected:
  void write_grid(const std::string& models, const std::string& rest = "", const std::string& data = "") const {
    workspace.write("e.yaml", fmt::format("grid: {{dataset: {{path: data.tsv, language: en{}}}, model: [{}]}}\n{}",
                                          data, models, rest));
  }

  const std::string weak = "{lists: weak.tsv, name: weak}";
  const std::string fair = "{lists: fair.tsv, name: fair}";
  const std::string good = "{lists: good.tsv, name: good}";
};

TEST_F(EditedFile, ItsTablesAndChoicesHaveOnlyTheCellsThatItStillHas) {
  write_grid(weak + ", " + fair);
  EXPECT_THAT(rows("table e.yaml --rows model --metrics ACC@1"), ElementsAre("weak|0.2500", "fair|0.3000!"));
  EXPECT_THAT(workspace.lexgrid("table e.yaml").errors, HasSubstr("the grid of e.yaml lacks 4 stored runs"));
  EXPECT_THAT(ok("table e.yaml --all"), HasSubstr("Not in the grid"));
  EXPECT_THAT(ok("select e.yaml --folds 3"), AllOf(HasSubstr("0.3000"), Not(HasSubstr("good"))));
  ok("export --bundle b.db --paper e.yaml");
  EXPECT_THAT(ok("rescore b.db"), AllOf(HasSubstr("fair"), Not(HasSubstr("good"))));

  write_grid(weak + ", {lists: data.tsv, name: new}");
  EXPECT_THAT(workspace.lexgrid("table e.yaml").errors, HasSubstr("1 cell not yet run"));
}

TEST_F(EditedFile, KeepsItsRunsWhereItsGridIsLeftToSettingsOrRunsNoNetwork) {
  workspace.write("e.yaml", "grid: {dataset: {path: data.tsv, language: en}, precision: int8, model: " + good + "}");
  EXPECT_THAT(ok("table e.yaml"), HasSubstr("0.7500"));
  workspace.write("e.yaml", "grid: {ranker: model_order}");
  EXPECT_THAT(ok("table e.yaml"), HasSubstr("weak"));
}

TEST_F(EditedFile, WithAMistakeGivesNoTable) {
  write_grid(good + ", {lsits: weak.tsv}");
  EXPECT_THAT(refusal("table e.yaml"), HasSubstr("e.yaml:1"));
}

TEST_F(Grid, RunsInOnePrecisionNeverStandInAFileOfAnother) {
  run("--set model=./bert");
  workspace.write("e.yaml", contents_of(workspace / "e.yaml") + "  precision: int8\n");
  const Finished finished = workspace.lexgrid("table e.yaml");
  EXPECT_EQ(finished.status, 1);
  EXPECT_THAT(finished.errors, HasSubstr("8 cells not yet run"));
}

TEST_F(EditedFile, ChosenOnMarksRunsThatWereMadeBeforeIt) {
  write_grid(good, "chosen_on: data.tsv\n");
  EXPECT_THAT(ok("paper e.yaml"), HasSubstr("chosen on the data"));
  ok("export --bundle b.db --paper e.yaml");
  EXPECT_THAT(ok("rescore b.db"), HasSubstr("chosen on the data"));

  workspace.write("more.yaml", "include: e.yaml\nchosen_on: sample\n");
  ok("run more.yaml");
  EXPECT_THAT(ok("explain model=good,ranker=model_order 1"), HasSubstr("chosen on the data"));
  EXPECT_THAT(workspace.lexgrid("export model=good,ranker=model_order").errors, HasSubstr("chosen on the data"));
}

TEST_F(EditedFile, ARenamedDatasetCountsNoRunTwice) {
  const std::string compare = "compare model=weak,ranker=model_order --where ranker=model_order --metrics ACC@1";
  const auto before = rows(compare);
  write_grid(weak + ", " + fair + ", " + good, "", ", name: Mine");
  ok("run e.yaml");
  EXPECT_EQ(rows(compare), before);
  EXPECT_THAT(ok("table --where ranker=model_order --mean-over-seeds"), AllOf(HasSubstr("Mine"), Not(HasSubstr("±"))));
}

TEST_F(EditedFile, AnOptionNeverCancelsItsExclusions) {
  write_grid(weak + ", " + fair + ", " + good,
             "tables: {main: {rows: model, metrics: ACC@1, where: {model!: good}}}\n");
  EXPECT_THAT(rows("table e.yaml --where 'model!=weak'"), ElementsAre("fair|0.3000"));
}

TEST_F(EditedFile, ShardsThatAreAskedForAgainAreTheLatestAndTakeNewMarks) {
  const std::string latest = "SELECT value FROM scores WHERE metric = 'ACC@1' AND latest AND model = 'mine'";
  const auto with_lists = [&](const std::string& lists, const std::string& command) {
    workspace.write("mine.tsv", contents_of(workspace / lists));
    ok(command);
    ok("merge e.yaml");
    return workspace.query(latest);
  };
  write_grid("{lists: mine.tsv, name: mine}");
  EXPECT_THAT(with_lists("good.tsv", "run e.yaml --shard 1/1"), ElementsAre("0.75"));
  EXPECT_THAT(with_lists("weak.tsv", "run e.yaml"), ElementsAre("0.25"));
  write_grid("{lists: mine.tsv, name: mine}");
  EXPECT_THAT(with_lists("good.tsv", "run e.yaml --shard 1/1"), ElementsAre("0.75"));

  write_grid("{lists: mine.tsv, name: mine}", "chosen_on: data.tsv\n");
  with_lists("good.tsv", "run e.yaml --shard 1/1");
  EXPECT_THAT(workspace.query("SELECT tag FROM tags"), ElementsAre("chosen-on-test"));
}

}  // namespace
}  // namespace lexgrid::test
