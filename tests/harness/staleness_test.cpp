// A stored run is current only while its cell's key is what it was.
#include "tests/harness/results_fixture.h"

namespace lexgrid::test {
namespace {

class Staleness : public Results {
 protected:
  void copy(const std::string& from, const std::string& to) const {
    workspace.write(to, contents_of(workspace / from));
  }

  /// Without `frequency`, the lists `weak`, `fair` and `good` have 0.25, 0.3 and 0.75.
  std::vector<std::string> latest_of(const std::string& model) const {
    return workspace.query(fmt::format(
        "SELECT value FROM scores WHERE latest AND metric = 'ACC@1' AND ranker = 'model_order' AND model = '{}'",
        model));
  }
};

TEST_F(Staleness, EveryCommandOnAFileRefusesTheCellsThatAnEditHasChanged) {
  workspace.write("e.yaml", contents_of(workspace / "e.yaml") + "tables: {main: {metrics: ACC@1}}\n");
  for (const auto& [file, addition, stale] : {std::tuple("counts.txt", "wide 4\n", "3 of 6 cells are out of date"),
                                              std::tuple("weak.tsv", "\twide", "2 of 6 cells are out of date"),
                                              std::tuple("data.tsv", "\tred", "6 of 6 cells are out of date")}) {
    std::string text = contents_of(workspace / file);
    workspace.write(file, *addition == '\t' ? text.insert(text.size() - 1, addition) : text + addition);
    for (const char* command :
         {"table e.yaml", "paper e.yaml", "select e.yaml --folds 3", "export --bundle b.db --paper e.yaml"}) {
      EXPECT_THAT(refusal(command),
                  AllOf(HasSubstr(stale), HasSubstr(fs::path(file).stem()), HasSubstr("'lexgrid run e.yaml'")));
    }
    ok("run e.yaml");
    ok("table e.yaml");
  }
}

TEST_F(Staleness, APoolsMembersCountAndItsLabelDoesNot) {
  const auto write_pool = [&](const std::string& name, const std::string& lists) {
    workspace.write("p.yaml", fmt::format("pools: {{{0}: [{{model: {{lists: {1}}}}}]}}\n"
                                          "grid: {{dataset: {{path: data.tsv, language: en}}, pool: {0}}}\n",
                                          name, lists));
  };
  fs::remove(workspace / "lexgrid.db");
  write_pool("mine", "weak.tsv");
  ok("run p.yaml");
  write_pool("mine", "good.tsv");
  EXPECT_THAT(refusal("table p.yaml"), HasSubstr("the members of pool:mine"));
  write_pool("renamed", "weak.tsv");
  EXPECT_THAT(rows("table p.yaml --rows model --metrics ACC@1"), ElementsAre("pool:renamed|0.2500"));
}

TEST_F(Staleness, WithoutItsInputsAFileGoesByTheRecordAndSaysSoOnce) {
  const std::string before = ok("table e.yaml");
  for (const char* file : {"data.tsv", "weak.tsv", "counts.txt"}) fs::remove(workspace / file);
  const Finished table = workspace.lexgrid("table e.yaml");
  EXPECT_EQ(table.output, before);
  EXPECT_THAT(table.errors, HasSubstr("the record stands unchecked for 6 cells"));
  EXPECT_EQ(std::ranges::count(table.errors, '\n'), 1);
  copy("fair.tsv", "good.tsv");
  EXPECT_THAT(refusal("table e.yaml"), HasSubstr("2 of 6 cells are out of date"));
}

TEST_F(Staleness, AFullRunSupersedesItsPilotInEitherOrder) {
  fs::remove(workspace / "lexgrid.db");
  for (const char* limit : {"--limit 10", "", "--limit 20"}) ok(std::string("run e.yaml ") + limit);
  EXPECT_THAT(latest_of("good"), ElementsAre("0.75"));
  EXPECT_EQ(tables("table e.yaml").size(), 1);
  EXPECT_EQ(tables("table").size(), 1);
}

TEST_F(Staleness, AFailedRerunSupersedesTheOldScoreUntilTheEditIsUndone) {
  copy("good.tsv", "whole.tsv");
  workspace.write("good.tsv", "Hall 1 is vast.\tvast\tbig\n");
  refusal("run e.yaml");
  EXPECT_THAT(latest_of("good"), IsEmpty());
  EXPECT_THAT(ok("table e.yaml"), AllOf(HasSubstr("Failed"), Not(HasSubstr("0.7500"))));
  copy("whole.tsv", "good.tsv");
  ok("run e.yaml");
  EXPECT_THAT(latest_of("good"), ElementsAre("0.75"));
  EXPECT_THAT(workspace.query("SELECT 1 FROM runs WHERE latest AND status = 'failed'"), IsEmpty());
}

TEST_F(Staleness, ARunOfTheFileSupersedesItsLostCellsAndOneWithSettingsDoesNot) {
  ok("run e.yaml --set ranker=vote");
  EXPECT_THAT(workspace.query("SELECT count(*) FROM runs WHERE latest"), ElementsAre("9"));
  workspace.write("e.yaml", "grid: {dataset: {path: data.tsv, language: en}, model: {lists: fair.tsv, name: fair}}");
  ok("run e.yaml");
  EXPECT_THAT(workspace.query("SELECT model, ranker FROM runs WHERE latest"), ElementsAre("fair|model_order"));
}

TEST_F(Staleness, AMergeComparesNoClocks) {
  copy("good.tsv", "weak.tsv");
  ok("run e.yaml --shard 1/1");
  workspace.query("UPDATE invocations SET started_at = '2999-01-01T00:00:00Z'");
  ok("merge e.yaml");
  EXPECT_THAT(latest_of("weak"), ElementsAre("0.75"));
}

TEST_F(Staleness, RowsStandInTheGridsOrderHoweverTheShardsArrive) {
  const std::string local = ok("table");
  fs::remove(workspace / "lexgrid.db");
  for (const char* shard : {"3/3", "1/3", "2/3"}) {
    ok(std::string("run e.yaml --shard ") + shard);
    ok("merge e.yaml");
  }
  EXPECT_EQ(ok("table"), local);
}

TEST_F(Staleness, AnImportReadsTheGoldAsItIsNow) {
  write_rows("data.tsv", [](std::size_t /*row*/) { return "red"; });
  ok("import good.tsv --dataset data.tsv --name theirs");
  EXPECT_THAT(workspace.query("SELECT value FROM scores WHERE name = 'theirs' AND metric = 'ACC@1'"),
              ElementsAre("0.25"));
}

}  // namespace
}  // namespace lexgrid::test
