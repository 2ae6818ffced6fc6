#include <algorithm>
#include <optional>

#include <fmt/format.h>

#include "core/io/files.h"
#include "results/store/lease.h"
#include "tests/harness/grid_fixture.h"
#include "tests/support/slurm_cluster.h"

namespace lexgrid::test {
namespace {

using testing::ContainsRegex;

class Cluster : public Grid {
 protected:
  Finished ok(const std::string& arguments) const {
    Finished finished = workspace.lexgrid(arguments);
    EXPECT_EQ(finished.status, 0) << arguments << '\n' << finished.errors;
    return finished;
  }

  void add_to_experiment(const std::string& text) const {
    workspace.write("e.yaml", contents_of(workspace / "e.yaml") + text);
  }

  /// Blocks every task whose setup locks the file `hold`, until `release_tasks`.
  void hold_tasks() { ASSERT_TRUE(hold_.emplace(workspace / "hold", File::Mode::overwrite).lock()); }
  void release_tasks() { hold_.reset(); }

  /// Counts the processes that have waited in vain for the database's lease, each of which leaves a file beside it.
  std::ptrdiff_t lease_waiters() const {
    return std::ranges::count_if(fs::directory_iterator(workspace.path()), [](const fs::directory_entry& entry) {
      return entry.path().filename().native().starts_with("lexgrid.db.lease.");
    });
  }

  void expect_results_of_a_local_run() const {
    const Workspace local;
    fill(local);
    ASSERT_EQ(local.lexgrid("run e.yaml").status, 0);
    for (const char* sql :
         {"SELECT run_id, model, context, ranker, latest, metric, value FROM scores ORDER BY 1, 6",
          "SELECT run_id, oracle, metric, value FROM bounds ORDER BY 1, 2, 3",
          "SELECT * FROM predictions ORDER BY 1, 2, 3", "SELECT * FROM candidates ORDER BY 1, 2, 3, 4"}) {
      EXPECT_TRUE(workspace.query(sql) == local.query(sql)) << sql;
    }
    EXPECT_EQ(workspace.printed("table"), local.printed("table"));
    EXPECT_EQ(one("PRAGMA integrity_check"), "ok");
  }

 private:
  std::optional<File> hold_;
};

TEST_F(Cluster, FillsTheHolesThatKilledAndRequeuedTasksLeave) {
  REQUIRE_SLURM();
  const SlurmCluster slurm(3);
  add_to_experiment(R"(
slurm:
  {gpus: 1, device: cpu, cells_per_task: 1, throttle: 4, time: 10,
   setup: ['flock --shared hold true', 'echo "start $SLURM_RESTART_COUNT"']}
)");
  const std::string folder = shell_word("it's 100%a \"$HOME\" `id`");
  const std::string submit = "submit e.yaml --folder " + folder;
  hold_tasks();
  EXPECT_THAT(ok(submit).errors,
              AllOf(HasSubstr("8 to queue"), HasSubstr("passes, 2 tasks"), HasSubstr("cells, 3 tasks")));
  slurm.wait_until([] { return SlurmCluster::tasks("passes", "RUNNING").size() == 2; });
  EXPECT_THAT(ok(submit).errors, HasSubstr("8 still queued, 0 to queue"));
  EXPECT_THAT(ok("status " + folder).output,
              AllOf(ContainsRegex("cells +0 +0 +8 +0"), ContainsRegex("passes +0 +2 +0 +0")));

  const auto passes = SlurmCluster::tasks("passes");
  ASSERT_EQ(shell(fmt::format("scancel {} && scontrol requeue {}", passes[0], passes[1])).status, 0);
  const std::string experiment = contents_of(workspace / "e.yaml");
  workspace.write("e.yaml", "grid: {dataset: sample, model: ./nothing}\n");
  release_tasks();
  slurm.wait_until_empty();
  EXPECT_THAT(ok("status " + folder).output, AllOf(ContainsRegex("cells +4 +0 +0 +4"),
                                                   ContainsRegex("failed: the pass .*CANCELLED"), HasSubstr("log: ")));
  EXPECT_THAT(workspace.query("SELECT status, count(*) FROM runs GROUP BY 1"), ElementsAre("failed|4", "finished|4"));

  workspace.write("e.yaml", experiment);
  EXPECT_THAT(ok(submit).errors, AllOf(HasSubstr("4 done, 0 still queued, 4 to queue"), HasSubstr("passes, 1 task")));
  slurm.wait_until_empty();
  EXPECT_THAT(ok("status " + folder).output, ContainsRegex("cells +8 +0 +0 +0"));
  EXPECT_THAT(ok("merge " + folder).output, HasSubstr("added 0 runs"));
  expect_results_of_a_local_run();
}

TEST_F(Cluster, RequeuesNearTheTimeLimitUntilTheRetriesAreSpent) {
  REQUIRE_SLURM();
  const SlurmCluster slurm(1001);
  add_to_experiment("slurm: {retries: 1, setup: 'flock --shared hold true'}\n");
  hold_tasks();
  ok("submit e.yaml");
  {
    // The merge waits for the lease, so it is there to be signalled.
    const Lease lease(workspace / "lexgrid.db");
    release_tasks();
    const fs::path log = workspace / "sweeps/e/submissions/1/logs/merge-0_0.log";
    std::ptrdiff_t starts = 0;
    for (const char* message : {"so requeued", "out of time after 1 restarts"}) {
      ++starts;
      slurm.wait_until([&] { return lease_waiters() == starts; }, workspace.path());
      ASSERT_EQ(shell("scancel --batch --signal=USR1 " + SlurmCluster::tasks("merge").at(0)).status, 0);
      slurm.wait_until([&] { return contents_of(log).find(message) != std::string::npos; }, log.parent_path());
    }
    slurm.wait_until_empty();
  }
  EXPECT_THAT(ok("status e.yaml").output, AllOf(ContainsRegex("cells +8 +0 +0 +0"), ContainsRegex("merge +0 +0 +0 +1"),
                                                HasSubstr("own merge failed")));

  const Workspace copy;
  fs::copy(workspace.path(), copy.path(), fs::copy_options::recursive);
  EXPECT_THAT(copy.lexgrid("merge e.yaml").output, HasSubstr("added 8 runs"));
  EXPECT_THAT(ok("merge e.yaml").output, HasSubstr("added 8 runs"));

  // Once a sweep may merge into it from elsewhere, every writer waits for the lease.
  const Lease lease(workspace / "lexgrid.db");
  EXPECT_EQ(workspace.lexgrid("tag mine --experiment e", "timeout 2").status, 124);
}

TEST_F(Cluster, ARefusalLeavesNothingQueuedAndCancelEmptiesTheQueue) {
  REQUIRE_SLURM();
  const SlurmCluster slurm(1001);
  add_to_experiment("slurm: {options: {hold: true}}\n");
  const Finished refused =
      workspace.lexgrid("submit e.yaml --set 'slurm={options: {hold: true}, cpu: {partition: nowhere}}'");
  EXPECT_EQ(refused.status, 1);
  EXPECT_THAT(refused.errors, HasSubstr("invalid partition"));
  slurm.wait_until_empty();

  ok("submit e.yaml");
  const std::string other_partition = "SQUEUE_PARTITION=other SCANCEL_PARTITION=other";
  EXPECT_THAT(workspace.lexgrid("status e.yaml", other_partition).output, HasSubstr("JobHeld"));
  ASSERT_EQ(shell("scancel " + SlurmCluster::tasks("merge").at(0)).status, 0);
  EXPECT_THAT(ok("submit e.yaml").errors, AllOf(HasSubstr("0 to queue"), HasSubstr("merge, 1 task")));
  EXPECT_THAT(workspace.lexgrid("cancel e.yaml", other_partition).output, HasSubstr("cancelled 4 tasks"));
  slurm.wait_until_empty();
  EXPECT_THAT(ok("status e.yaml").output, HasSubstr("8 cells failed: its task left the queue without starting"));

  workspace.write("counts.txt", "big 1\n");
  ASSERT_EQ(workspace.lexgrid("work sweeps/e/submissions/1 cells-0").status, 1);
  EXPECT_THAT(ok("status e.yaml").output, HasSubstr("4 cells failed: its inputs, or lexgrid itself, have changed"));
}

TEST_F(Cluster, AnArrayStaysWithinTheSchedulersOwnLimit) {
  REQUIRE_SLURM();
  const SlurmCluster slurm(1001, 3);
  add_to_experiment("slurm: {cells_per_task: 1, options: {hold: true}}\n");
  ok("submit e.yaml");
  EXPECT_EQ(SlurmCluster::tasks("cells").size(), 8);
}

TEST_F(Cluster, ATimeThatIsMalformedOrTooShortIsRefused) {
  const auto with_time = [&](const std::string& time) {
    return workspace.lexgrid("submit e.yaml --dry-run --set \"slurm={time: '" + time + "'}\"", "PATH=/nowhere");
  };
  for (const char* time : {"2", "30:00", "1:00:00", "2-12", "unlimited"}) EXPECT_EQ(with_time(time).status, 0) << time;
  for (const char* time : {"1h", "1:2:3:4", "-5", "1.5"})
    EXPECT_THAT(with_time(time).errors, HasSubstr("time is minutes"));
  for (const char* time : {"1", "01:30", "00:00:59"}) EXPECT_THAT(with_time(time).errors, HasSubstr("two minutes"));
}

TEST_F(Cluster, ADryRunPrintsTheScriptsAndWritesNothing) {
  add_to_experiment("slurm: {partition: gpu, gpus: 'a100:2', memory: 8G, throttle: 5, cpu: {partition: it's}}\n");
  const Finished dry = workspace.lexgrid("submit e.yaml --dry-run", "PATH=/nowhere");
  EXPECT_THAT(dry.output,
              AllOf(HasSubstr("--device cuda:0,cuda:1"), HasSubstr("sbatch --gres=gpu:a100:2 --mem=8G --partition=gpu"),
                    HasSubstr("--array=0-1%5"), HasSubstr(R"(sbatch --mem=8G '--partition=it'\''s')"),
                    HasSubstr("--dependency=afterany:JOB1:JOB2")));
  EXPECT_FALSE(fs::exists(workspace / "sweeps") || fs::exists(workspace / "lexgrid.db"));
  EXPECT_THAT(workspace.lexgrid("submit e.yaml --dry-run --set precision=int8", "PATH=/nowhere").errors,
              HasSubstr("a GPU cannot compute in int8"));
  EXPECT_THAT(workspace.lexgrid("submit e.yaml --dry-run --set model=./absent", "PATH=/nowhere").errors,
              HasSubstr("absent"));
}

TEST_F(Cluster, SixteenWorkersAndAHundredKillsLoseNothing) {
  const std::string grid = "run e.yaml --threads 1 --set 'candidates=[5, 10, 20, 60]' ";
  std::string script = "work() { exec \"$@\" >/dev/null 2>&1; }\nkills=0\n";
  const std::string worker = fmt::format("work {} {}", shell_word(built_program("lexgrid")), grid);
  // Each round begins anew and kills its workers at seeded steps of their writing, but leaves one folder for all.
  script += fmt::format(R"(RANDOM=7
for ((round = 0; kills < 100; ++round)); do
  ((round < 200)) || exit 2
  ((round % 2)) || rm -rf cache
  for shard in {{1..16}}; do
    step=$((1 + RANDOM % (round % 4 * 8 + 16)))
    KILL_AT_STEP=$step {1} {0} --shard $shard/16 & workers[shard]=$!
  done
  for shard in {{1..16}}; do wait ${{workers[shard]}}; (($? == 137)) && ((++kills)); done
done 2>/dev/null
for shard in {{1..16}}; do {0} --shard $shard/16 & workers[shard]=$!; done
for shard in {{1..16}}; do wait ${{workers[shard]}} || exit 1; done
)",
                        worker, workspace.preload("kill_at_step"));
  workspace.write("storm.sh", script);
  ASSERT_EQ(shell(fmt::format("cd {} && LEXGRID_CACHE=cache bash storm.sh", shell_word(workspace.path()))).status, 0);
  const Finished merged = ok("merge e.yaml");
  EXPECT_THAT(merged.output, HasSubstr("added 32 runs"));
  EXPECT_THAT(merged.errors, Not(HasSubstr("warning")));

  const Workspace local;
  fill(local);
  ASSERT_EQ(local.lexgrid(grid).status, 0);
  constexpr auto predictions = "SELECT * FROM predictions ORDER BY 1, 2, 3";
  EXPECT_TRUE(workspace.query(predictions) == local.query(predictions));
  EXPECT_EQ(workspace.printed("table"), local.printed("table"));
}

TEST_F(Cluster, UndoingAnEditMakesTheEarlierShardsTheLatestAgain) {
  const auto accuracy_with = [&](const std::string& word) {
    workspace.write("gold.tsv", "A vast hall.\tvast\tbig\n");
    workspace.write("lists.tsv", "A vast hall.\tvast\t" + word);
    workspace.write("one.yaml", "grid: {dataset: {path: gold.tsv, language: en}, model: {lists: lists.tsv}}");
    const Finished shard = workspace.lexgrid("run one.yaml --shard 1/1");
    EXPECT_EQ(shard.status + workspace.lexgrid("merge one.yaml").status, 0) << shard.errors;
    return workspace.query("SELECT value FROM scores WHERE metric = 'ACC@1' AND latest");
  };
  EXPECT_THAT(accuracy_with("red"), ElementsAre("0"));
  EXPECT_THAT(accuracy_with("big"), ElementsAre("1"));
  EXPECT_THAT(accuracy_with("red"), ElementsAre("0"));
}

TEST_F(Cluster, MergeFindsASweepWithStandInsAndTellsOfMissingShards) {
  add_to_experiment("stand_ins: {./bert: ./roberta}\n");
  run("--stand-ins --set model=./bert --shard 1/2");
  EXPECT_THAT(ok("merge e.yaml").errors, HasSubstr("sweeps/e-stand-ins lacks 2 of its 4 cells"));
  EXPECT_THAT(workspace.printed("table e.yaml --stand-ins"), HasSubstr("Stand-ins: ./roberta for ./bert"));
  EXPECT_THAT(one("SELECT DISTINCT command FROM attempts"), HasSubstr("--shard 1/2"));
  run("--shard 1/2");
  EXPECT_THAT(workspace.lexgrid("merge e.yaml").errors, HasSubstr("has two sweeps"));
}

TEST_F(Cluster, ADamagedUnitIsSetAsideAndItsCellsRunAgain) {
  for (const char* shard : {"1/2", "2/2"}) run(std::string("--shard ") + shard);
  EXPECT_FALSE(fs::exists(workspace / "lexgrid.db"));
  fs::resize_file(*fs::directory_iterator(workspace / "sweeps/e/units"), 5000);
  EXPECT_THAT(ok("merge sweeps/e").errors, HasSubstr("set aside"));
  for (const char* shard : {"1/2", "2/2"}) run(std::string("--shard ") + shard);
  ok("merge sweeps/e");
  expect_results_of_a_local_run();
  EXPECT_THAT(workspace.lexgrid("run e.yaml --shard 0/2").errors, HasSubstr("I from 1 to N"));
  EXPECT_THAT(
      workspace.lexgrid("run e.yaml --shard 1/1 --set model=some/model", "HF_HUB_CACHE=hub HF_ENDPOINT=none").errors,
      HasSubstr("a worker uses no network"));
}

TEST_F(Cluster, TwoCommandsOnOneDatabaseBothFinish) {
  const std::string other =
      fmt::format("({} run e.yaml --set model=./bert || touch failed) &", shell_word(built_program("lexgrid")));
  workspace.write("both.sh", other + "\n\"$@\" || touch failed\nwait\n");
  workspace.lexgrid("run e.yaml", "sh both.sh");
  EXPECT_FALSE(fs::exists(workspace / "failed"));
  EXPECT_EQ(one("SELECT count(DISTINCT run_id), count(*) FROM scores"), "8|408");
}

TEST_F(Cluster, SeveralDevicesGiveTheResultsOfOne) {
  run("--device cpu,cpu,cpu");
  expect_results_of_a_local_run();
  EXPECT_THAT(workspace.lexgrid("run e.yaml --device cpu,cuda:99").errors, HasSubstr("there is no device 'cuda:99'"));
}

TEST_F(Cluster, MergesColleaguesDatabasesOnceHoweverOftenItIsAsked) {
  run("--set model=./bert");
  run("--db theirs.db");
  const std::string theirs = contents_of(workspace / "theirs.db");
  EXPECT_THAT(ok("merge theirs.db").output, HasSubstr("added 4 runs"));
  const auto attempts = workspace.query("SELECT * FROM attempts");
  EXPECT_THAT(ok("merge theirs.db").output, HasSubstr("added 0 runs"));
  EXPECT_EQ(workspace.query("SELECT * FROM attempts"), attempts);
  EXPECT_TRUE(contents_of(workspace / "theirs.db") == theirs);
  run();
  expect_results_of_a_local_run();
  EXPECT_THAT(workspace.lexgrid("merge lexgrid.db").errors, HasSubstr("into itself"));
  EXPECT_THAT(workspace.lexgrid("merge data.tsv").errors, HasSubstr("not a lexgrid database"));
}

}  // namespace
}  // namespace lexgrid::test
