#include "core/text.h"
#include "tests/harness/results_fixture.h"

namespace lexgrid::test {
namespace {

using JsonOutput = Results;

TEST_F(JsonOutput, RunAndScoresGiveTheSameUnroundedScores) {
  const auto runs = nlohmann::json::parse(ok("run e.yaml --json"));
  EXPECT_EQ(runs, nlohmann::json::parse(ok("scores e.yaml")));
  ASSERT_EQ(runs.size(), 6);
  EXPECT_EQ(runs[0]["labels"]["model"], "weak");
  // "big" and "huge" are first and third in a quarter of the rows, and second and third in the others.
  EXPECT_NEAR(runs[0]["scores"]["MAP@3"], 0.25 * (1 + 2.0 / 3) / 3 + 0.75 * (0.5 + 2.0 / 3) / 3, 1e-12);
}

TEST_F(JsonOutput, ARangeOfCellsSelectsThoseCells) {
  std::vector<int> cells;
  for (const auto& run : nlohmann::json::parse(ok("scores --where cell=2-3+6"))) cells.push_back(run["cell"]);
  EXPECT_THAT(cells, ElementsAre(2, 3, 6));
}

TEST_F(JsonOutput, RowsAreReadBackAsTheSameDataset) {
  workspace.write("rows.jsonl", ok("rows data.tsv"));
  ok("run e.yaml --set 'dataset={path: rows.jsonl, language: en}'");
  EXPECT_THAT(workspace.query("SELECT count(DISTINCT dataset), count(DISTINCT dataset_digest) FROM runs"),
              ElementsAre("2|1"));
}

TEST_F(JsonOutput, AFunctionIsRefusedWithoutPython) {
  EXPECT_THAT(refusal("run e.yaml --set 'ranker={function: {call: mine}}'"), HasSubstr("exists only in Python"));
}

// TSAR-2022's script keeps both marks, so the hit is third: (1 / 3) / 3.
TEST_F(JsonOutput, SignsBeforeAHitAreTwoWrongWords) {
  workspace.write("gold.tsv", "A vast hall.\tvast\tbig\n");
  workspace.write("signs.tsv", "A vast hall.\tvast\t.\t?\tbig\t-\n");
  const auto scores = nlohmann::json::parse(
      ok("evaluate --gold_file gold.tsv --predictions_file signs.tsv --json --metrics MAP@3,Precision@5"));
  EXPECT_DOUBLE_EQ(scores["MAP@3"], 1.0 / 9);
  EXPECT_DOUBLE_EQ(scores["Precision@5"], 1.0 / 3);
}

}  // namespace
}  // namespace lexgrid::test
