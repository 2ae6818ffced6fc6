#include <fmt/format.h>

#include "core/stopwatch.h"
#include "core/text.h"
#include "tests/harness/grid_fixture.h"

namespace lexgrid::test {
namespace {

std::vector<std::string> results_in(const Workspace& workspace) {
  return workspace.query(
      "SELECT run_id, metric, value FROM scores UNION ALL SELECT run_id, oracle || metric, value FROM bounds UNION ALL "
      "SELECT run_id, instance, group_concat(word, ' ' ORDER BY rank) FROM predictions GROUP BY 1, 2 ORDER BY 1, 2");
}

/// 1,050 rows, which makes three cached parts of each pass.
std::string long_dataset() {
  std::string rows;
  for (int copy = 0; copy < 35; ++copy) {
    for (const std::string_view row : split(trim(sample_text()), '\n')) rows += fmt::format("{} {}\n", copy, row);
  }
  return rows;
}

TEST_F(Grid, LoadsEachModelOnceAndNoneForWhatIsDone) {
  const Finished first = run("--set 'dataset=[sample, {path: data.tsv, language: es}]'");
  EXPECT_THAT(first.errors, testing::EndsWith("to compute\nloading model ./bert\nloading model ./roberta\n"));
  // The loader's log shows whether libtorch was so much as opened.
  const auto opens_libtorch = [&](const std::string& flags) {
    const Finished finished = workspace.lexgrid("run e.yaml " + flags, "LD_DEBUG=files");
    EXPECT_EQ(finished.status, 0);
    return finished.errors.find("libtorch") != std::string::npos;
  };
  EXPECT_FALSE(opens_libtorch(""));
  EXPECT_FALSE(opens_libtorch("--db other.db --set ranker=vote --set filter=cental --set candidates=5"));
  EXPECT_TRUE(opens_libtorch("--set context=sentence_pair"));
}

TEST_F(Grid, KeysFollowContentsAndNotNames) {
  run();
  fs::rename(workspace / "bert", workspace / "renamed");
  workspace.write("data.tsv", "sentence\ttarget\r\n" + std::string(sample_text()));
  EXPECT_THAT(run("--set model=./renamed --set name=other").errors, HasSubstr("4 already stored, 0 to run"));
  EXPECT_EQ(one("SELECT count(*), count(DISTINCT run_id) FROM runs"), "12|8");
}

TEST_F(Grid, OtherWeightsInTheSameFolderAreRunAnew) {
  // A digest is remembered only for a file that is large and old, so the file is padded and the clock is set ahead.
  const std::string an_hour_later = workspace.preload("later_clock");
  const fs::path weights = workspace / "bert/model.safetensors";
  fs::resize_file(weights, std::size_t{2} << 20U);
  ASSERT_EQ(workspace.lexgrid("run e.yaml", an_hour_later).status, 0);
  ASSERT_TRUE(fs::exists(workspace / "cache/digests"));

  const auto modified = fs::last_write_time(weights);
  workspace.write("bert/model.safetensors", contents_of(tiny_model("bert-other-weights") / "model.safetensors"));
  fs::resize_file(weights, std::size_t{2} << 20U);
  fs::last_write_time(weights, modified);
  EXPECT_THAT(workspace.lexgrid("run e.yaml", an_hour_later).errors,
              HasSubstr("4 already stored, 4 to run\n4 model passes: 2 cached, 2 to compute"));
  EXPECT_THAT(workspace.query("SELECT latest, count(*) FROM runs GROUP BY 1"), ElementsAre("0|4", "1|8"));
}

TEST_F(Grid, AnEditedInputOrAnotherLimitIsRunAnew) {
  run();
  EXPECT_THAT(run("--limit 5").output, HasSubstr("data.tsv (first 5 only): 5 instances"));
  EXPECT_THAT(run("--limit 6").errors, HasSubstr("0 already stored, 8 to run\n4 model passes: 0 cached"));
  EXPECT_THAT(workspace.query("SELECT DISTINCT instances, partial FROM scores ORDER BY 1"),
              ElementsAre("5|1", "6|1", "30|0"));

  workspace.write("counts.txt", "big 1\nlarge 5\n");
  EXPECT_THAT(run().errors, HasSubstr("4 already stored, 4 to run\n4 model passes: 4 cached"));
  workspace.write("data.tsv", std::string(trim(sample_text())) + "\tanother vote");
  EXPECT_THAT(run().errors, HasSubstr("0 already stored, 8 to run\n4 model passes: 4 cached"));
  workspace.write("data.tsv", "So " + std::string(sample_text()));
  EXPECT_THAT(run().errors, HasSubstr("0 already stored, 8 to run\n4 model passes: 0 cached"));
  EXPECT_THAT(workspace.printed("table"), Not(HasSubstr("superseded")));
  EXPECT_THAT(workspace.printed("table --all"), HasSubstr("superseded"));
}

TEST_F(Grid, NewWeightsSupersedeEveryRunOfTheOldAndAFailureOnlyItsOwnCells) {
  run();
  workspace.copy_model(tiny_model("bert-other-weights"), "bert");
  EXPECT_THAT(run("--set context=copy").errors, HasSubstr("supersedes 4 earlier runs"));
  const std::string current = "SELECT DISTINCT model, context FROM scores WHERE latest ORDER BY 1, 2";
  EXPECT_THAT(workspace.query(current), ElementsAre("./bert|copy", "./roberta|copy", "./roberta|none"));

  fs::remove_all(workspace / "roberta");
  EXPECT_EQ(workspace.lexgrid("run e.yaml --set context=copy").status, 1);
  EXPECT_THAT(workspace.query(current), ElementsAre("./bert|copy", "./roberta|none"));

  workspace.copy_model(tiny_model("bert"), "bert");
  EXPECT_THAT(run("--set model=./bert").errors, HasSubstr("4 already stored"));
  EXPECT_THAT(workspace.query(current), ElementsAre("./bert|copy", "./bert|none", "./roberta|none"));
}

TEST_F(Grid, AChangedDatasetOrPoolSupersedesRunsThatAreNotRepeated) {
  const std::string whole_and_latest = "SELECT count(*) FROM runs WHERE latest AND NOT partial";
  run();
  run("--limit 3");
  run("--set 'dataset={path: data.tsv, language: es, name: other}'");
  EXPECT_EQ(one(whole_and_latest), "16");
  workspace.write("data.tsv", "So " + std::string(sample_text()));
  run("--limit 3 --set context=copy");
  EXPECT_EQ(one(whole_and_latest), "8");

  workspace.write("e.yaml", "name: pooled\ngrid: {pool: p}\n");
  run("--set pools.p.model=./bert --set dataset=sample");
  run("--set pools.p.model=./roberta --set 'dataset={path: data.tsv, language: en}'");
  EXPECT_THAT(workspace.query("SELECT dataset FROM runs WHERE experiment = 'pooled' AND latest"),
              ElementsAre("data.tsv"));
}

TEST_F(Grid, OnePassServesEveryNumberOfCandidates) {
  EXPECT_THAT(run("--set 'candidates=[60, 200]'").errors, HasSubstr("4 model passes"));
  EXPECT_THAT(run().errors, HasSubstr("8 already stored"));
  EXPECT_THAT(run("--set candidates=7").errors, HasSubstr("4 cached, 0 to compute"));
  EXPECT_THAT(workspace.query("SELECT DISTINCT count(*) FROM candidates GROUP BY run_id, instance ORDER BY 1"),
              ElementsAre("7", "60", "200"));
}

TEST_F(Grid, ADamagedCacheIsComputedAgain) {
  run();
  const auto clean = results_in(workspace);
  for (const auto& entry : fs::recursive_directory_iterator(workspace / "cache")) {
    if (entry.is_regular_file()) fs::resize_file(entry.path(), entry.file_size() / 2);
  }
  fs::remove(workspace / "lexgrid.db");
  EXPECT_THAT(run().errors, HasSubstr("0 cached, 4 to compute"));
  EXPECT_EQ(results_in(workspace), clean);
}

TEST_F(Grid, KilledAtAnyMomentItEndsAsACleanRunDoes) {
  const std::string command = "run e.yaml --set candidates=10";
  workspace.write("data.tsv", long_dataset());
  const Stopwatch stopwatch;
  ASSERT_EQ(workspace.lexgrid(command).status, 0);
  const double clean_seconds = stopwatch.seconds();

  Random random(5);
  std::size_t kills = 0;
  for (int round = 0; round < 3; ++round) {
    const Workspace troubled;
    fill(troubled);
    troubled.write("data.tsv", long_dataset());
    for (int attempt = 0; attempt < 8; ++attempt) {
      const double seconds = clean_seconds * static_cast<double>(1 + random.below(400)) / 1000;
      kills += troubled.lexgrid(command, fmt::format("timeout -s KILL {:.3f}", seconds)).status == 137 ? 1 : 0;
    }
    ASSERT_EQ(troubled.lexgrid(command).status, 0);
    EXPECT_THAT(troubled.query("PRAGMA integrity_check"), ElementsAre("ok"));
    EXPECT_TRUE(results_in(troubled) == results_in(workspace));
  }
  EXPECT_GE(kills, 3);
}

TEST_F(Grid, OutOfSpaceItNamesTheCauseAndLosesNothing) {
  run();
  const Workspace cramped;
  fill(cramped);
  // A limit on the size of files stands in for a full disk, which only root could make.
  // It leaves room for both cells of the first pass, since they may be stored in one transaction.
  constexpr std::uintmax_t block = 512;
  const std::uintmax_t half = fs::file_size(workspace.path() / "lexgrid.db") / 2;
  const Finished finished = cramped.lexgrid("run e.yaml", fmt::format("ulimit -f {} &&", half / block));
  EXPECT_EQ(finished.status, 1);
  EXPECT_THAT(finished.errors, AllOf(HasSubstr("cannot write the database lexgrid.db"), HasSubstr("File too large")));
  EXPECT_THAT(cramped.lexgrid("run e.yaml").errors, testing::ContainsRegex("8 cells: [2-7] already stored"));
  EXPECT_EQ(results_in(cramped), results_in(workspace));
}

TEST_F(Grid, ACacheThatCannotBeWrittenCostsNoResult) {
  workspace.write("cache", "a file in the folder's place");
  EXPECT_THAT(run().errors, HasSubstr("this pass is not cached"));
  EXPECT_EQ(one("SELECT count(*) FROM runs WHERE status = 'finished'"), "8");
}

TEST_F(Grid, ThePrecisionIsPartOfARunsIdentity) {
  run("--set 'precision=[fp32, int8]' --set model=./bert");
  EXPECT_EQ(one("SELECT count(DISTINCT run_id), count(DISTINCT precision), min(latest) FROM runs"), "8|2|1");
  EXPECT_THAT(run("--set model=./bert").errors, HasSubstr("4 already stored"));
  EXPECT_THAT(workspace.lexgrid("run e.yaml --set precision=tf32").errors,
              HasSubstr("cannot compute in tf32; it offers fp32"));
  EXPECT_THAT(run("--profile").errors, testing::ContainsRegex("[0-9]%  +[0-9]+  passes of ./roberta in fp32"));
}

}  // namespace
}  // namespace lexgrid::test
