#include <fmt/format.h>

#include "core/text.h"
#include "metrics/official_report.h"
#include "tests/harness/grid_fixture.h"

namespace lexgrid::test {
namespace {

TEST_F(Grid, StoresEveryRunInTheViews) {
  EXPECT_THAT(run().output, HasSubstr("e on data.tsv: 30 instances"));
  EXPECT_EQ(one("SELECT count(DISTINCT run_id), count(*) FROM scores"), "8|408");
  EXPECT_EQ(one("SELECT experiment, dataset, model, context, ranker FROM runs ORDER BY cell"),
            "e|data.tsv|./bert|none|model_order");
  EXPECT_THAT(workspace.query("SELECT oracle, count(*) FROM bounds GROUP BY 1"),
              ElementsAre("gold|408", "ranking|408", "selection|408"));
  EXPECT_EQ(one("SELECT count(*), min(probability) > 0 FROM candidates"), "14400|1");
  EXPECT_EQ(one("SELECT prompt FROM prompts JOIN runs USING (run_id) WHERE instance = 18 AND model = './roberta' AND "
                "context = 'none'"),
            "<s>Smoking is <mask> in every part of the ferry.</s>");
  EXPECT_EQ(one("SELECT count(*) FROM predictions JOIN instances USING (run_id, instance) WHERE word = target"), "0");
  EXPECT_EQ(one("SELECT count(*) FROM attempts WHERE host <> '' AND version <> '' AND command = 'lexgrid run e.yaml'"),
            "8");
  EXPECT_EQ(one("SELECT DISTINCT device, backend LIKE 'libtorch %' FROM generators"), "cpu|1");
  EXPECT_EQ(
      one("SELECT length(json_extract(configuration, '$.generators[0].model.sha256.\"model.safetensors\"')) FROM runs"),
      "64");
  EXPECT_EQ(one("SELECT max(abs(value - mean)) < 1e-12, max(value) > 0 FROM scores JOIN (SELECT run_id, metric, "
                "avg(value) AS mean "
                "FROM instance_scores GROUP BY 1, 2) USING (run_id, metric)"),
            "1|1");
  EXPECT_EQ(one("SELECT sum(s.value > b.value), sum(s.value < b.value) > 0 FROM scores s JOIN bounds b USING (run_id, "
                "metric)"),
            "0|1");
}

TEST(Sweep, CellsThatShareTheirListsGetTheBoundsOfTheirOwnGold) {
  const Workspace workspace;
  workspace.write("lists.tsv", "It is vast.\tvast\tred\tbig\n");
  workspace.write("a.tsv", "It is vast.\tvast\tbig\n");
  workspace.write("b.tsv", "It is vast.\tvast\thuge\n");
  workspace.write("e.yaml",
                  "grid:\n  dataset: {path: [a.tsv, b.tsv], language: en}\n  model: {lists: lists.tsv}\n"
                  "  ranker: [model_order, reciprocal_rank]\n");
  workspace.printed("run e.yaml");
  EXPECT_THAT(workspace.query("SELECT dataset, oracle, sum(value) FROM bounds WHERE metric = 'ACC@1' GROUP BY 1, 2"),
              ElementsAre("a.tsv|gold|2", "a.tsv|ranking|2", "a.tsv|selection|2", "b.tsv|gold|2", "b.tsv|ranking|0",
                          "b.tsv|selection|0"));
}

TEST_F(Grid, AnExportScoresAsItsRunDid) {
  run();
  for (const std::string& id : workspace.query("SELECT run_id FROM runs")) {
    workspace.write("export.tsv", workspace.lexgrid("export " + id.substr(0, 8)).output);
    const std::string report =
        workspace.lexgrid("evaluate --gold_file data.tsv --predictions_file export.tsv --metrics all").output;
    for (const std::string& row :
         workspace.query(fmt::format("SELECT metric, value FROM scores WHERE run_id = '{}'", id))) {
      const auto cells = split(row, '|');
      EXPECT_THAT(report,
                  HasSubstr(fmt::format("\n{} = {}\n", cells[0], official_number(std::stod(std::string(cells[1]))))));
    }
  }
}

TEST_F(Grid, GivesAnyKLaterWithoutAModel) {
  run();
  const std::string computed = workspace.printed("table --metrics Recall@45");
  EXPECT_THAT(run("--set metrics=Recall@45").errors, Not(HasSubstr("loading")));
  EXPECT_EQ(one("SELECT count(*), max(value) > 0 FROM scores WHERE metric = 'Recall@45'"), "8|1");
  EXPECT_EQ(workspace.printed("table --metrics Recall@45"), computed);
}

TEST_F(Grid, VotesOverAPool) {
  workspace.write("e.yaml",
                  "pools: {p: {model: ./bert, context: [none, copy]}}\ngrid: {dataset: sample, pool: p, ranker: vote, "
                  "filter: none}\n");
  run();
  EXPECT_EQ(one("WITH votes AS (SELECT instance, p.rank, count(*) AS n FROM predictions p JOIN candidates USING "
                "(instance, word) GROUP BY 1, 2) "
                "SELECT sum(a.n < b.n), sum(a.n > b.n) > 0 FROM votes a JOIN votes b ON a.instance = b.instance AND "
                "a.rank < b.rank"),
            "0|1");
}

TEST_F(Grid, RunsWithoutGold) {
  workspace.write("data.tsv", "A vast hall.\tvast\n");
  EXPECT_THAT(run().output, HasSubstr("no gold to score against"));
  EXPECT_EQ(one("SELECT count(*) FROM scores"), "0");
  EXPECT_THAT(workspace.lexgrid("export " + one("SELECT run_id FROM runs")).output,
              testing::StartsWith("A vast hall.\tvast\t"));
}

TEST_F(Grid, ScoresZeroWhereTheTargetIsAbsentAndCutsWhatIsTooLong) {
  std::string filler;
  for (int i = 0; i < 600; ++i) filler += "the ";
  workspace.write("data.tsv", "A small hall.\tvast\tbig\n" + filler + "vast " + filler + "\tvast\tbig\n");
  EXPECT_THAT(run().errors, AllOf(HasSubstr("data.tsv:1: the target 'vast' is not in its sentence"),
                                  HasSubstr("dropped text from 1 prompt")));
  EXPECT_EQ(one("SELECT count(*), max(value) FROM instance_scores WHERE instance = 1"), "408|0");
  EXPECT_THAT(workspace.query("SELECT DISTINCT json_array_length(token_ids), shortened, prompt LIKE '%mask%' FROM "
                              "prompts WHERE instance = 2 ORDER BY 1"),
              ElementsAre("510|1|1", "512|1|1"));
}

TEST_F(Grid, AFailedCellSparesTheOthersAndIsRunAgain) {
  fs::resize_file(workspace / "bert/model.safetensors", 9000);
  const Finished finished = workspace.lexgrid("run e.yaml");
  EXPECT_EQ(finished.status, 1);
  EXPECT_THAT(finished.output, HasSubstr("Failed: bert/model.safetensors is cut off"));
  EXPECT_THAT(workspace.query("SELECT model, status, count(*) FROM runs GROUP BY 1, 2"),
              ElementsAre("./bert|failed|4", "./roberta|finished|4"));
  EXPECT_THAT(workspace.lexgrid("export " + one("SELECT run_id FROM runs WHERE error NOT NULL")).errors,
              HasSubstr("is cut off"));

  workspace.copy_model(tiny_model("bert"), "bert");
  EXPECT_THAT(run().errors, HasSubstr("8 cells: 4 already stored, 4 to run"));
  EXPECT_THAT(workspace.printed("table"), Not(HasSubstr("failed")));
}

TEST_F(Grid, AFailureDuringTheRunSparesTheOthersToo) {
  ASSERT_EQ(shell("sed -i 's/_size\": 64/_size\": 65/' " + shell_word(workspace / "bert/config.json")).status, 0);
  EXPECT_EQ(workspace.lexgrid("run e.yaml").status, 1);
  EXPECT_THAT(workspace.query("SELECT model, error LIKE '%config.json implies%', count(*) FROM runs GROUP BY 1, 2"),
              ElementsAre("./bert|1|4", "./roberta||4"));
}

TEST_F(Grid, ADryRunFindsWhatIsDamagedOrAmbiguous) {
  workspace.write("roberta/tokenizer.json", "{");
  workspace.write("counts.txt", "big 1\nlarge\n");
  EXPECT_THAT(
      workspace.lexgrid("run e.yaml --dry-run").output,
      AllOf(HasSubstr("6 that cannot run"), HasSubstr("tokenizer.json is damaged"), HasSubstr("counts.txt:2:")));
  EXPECT_THAT(workspace.lexgrid("run e.yaml --dry-run --set 'pools.p.model=[bert, ./bert]' --set pool=p").output,
              HasSubstr("two votes"));
  EXPECT_THAT(workspace.lexgrid("run e.yaml --dry-run --set 'dataset={path: [a, b], name: x, language: en}'").errors,
              HasSubstr("'dataset x' stands for two different inputs"));
  EXPECT_THAT(
      workspace.lexgrid("run e.yaml --dry-run --set 'dataset={path: data.tsv, language: nl}' --set ranker=frequency")
          .output,
      HasSubstr("name a file with the parameter 'list'"));
}

TEST_F(Grid, ADryRunCountsAndListsAllThatIsMissing) {
  EXPECT_EQ(run("--dry-run").output, "8 cells: 0 already stored, 8 to run\n4 model passes: 0 cached, 4 to compute\n");
  EXPECT_FALSE(fs::exists(workspace / "lexgrid.db"));
  run("--set context=copy --set ranker=model_order");
  EXPECT_EQ(run("--dry-run").output, "8 cells: 2 already stored, 6 to run\n4 model passes: 2 cached, 2 to compute\n");

  for (const char* name : {"data.tsv", "counts.txt", "roberta"}) fs::remove_all(workspace / name);
  const Finished finished = workspace.lexgrid("run e.yaml --dry-run --set 'model=[./roberta, owner/model]'",
                                              "HF_HUB_OFFLINE= HF_HUB_CACHE=hub");
  EXPECT_EQ(finished.status, 1);
  EXPECT_THAT(finished.output, AllOf(HasSubstr("data.tsv is missing"), HasSubstr("counts.txt is missing"),
                                     HasSubstr("roberta is missing"), HasSubstr("to download: model owner/model")));
}

TEST_F(Grid, AMistakeStopsItBeforeAnyWork) {
  EXPECT_THAT(workspace.lexgrid("run e.yaml --device cuda:99").errors, HasSubstr("there is no device 'cuda:99'"));
  EXPECT_EQ(workspace.lexgrid("run e.yaml --limit 0").status, 2);
  EXPECT_EQ(workspace.lexgrid("run e.yaml --set ranker=best").status, 1);
  EXPECT_FALSE(fs::exists(workspace / "lexgrid.db"));
}

TEST_F(Grid, ShowsAndListsRunsUnderAnyName) {
  run(R"(--set "name=a'b\"; DROP {} %s" --set model=./bert --db other.db)");
  const std::string runs = workspace.lexgrid("runs --db other.db").output;
  EXPECT_THAT(runs, HasSubstr("a'b\"; DROP {} %s"));
  const std::string id(split(runs, '\n').at(1).substr(0, 12));
  EXPECT_THAT(workspace.lexgrid("show --db other.db " + id).output,
              AllOf(HasSubstr("Oracle bounds"), HasSubstr("\"precision\": \"fp32\"")));
  EXPECT_THAT(workspace.lexgrid("explain --db other.db " + id + " 18").output, HasSubstr("[CLS]Smoking is [MASK] in"));
  EXPECT_THAT(workspace.lexgrid("show --db other.db zz").errors, HasSubstr("there is no run 'zz'"));
  EXPECT_THAT(workspace.printed("table --db other.db"), Not(HasSubstr("selection")));
  EXPECT_THAT(workspace.printed("table --db other.db --bounds"), HasSubstr("selection"));
  EXPECT_THAT(workspace.lexgrid("table --db other.db --experiment x").errors, HasSubstr("unknown experiment 'x'"));
}

TEST_F(Grid, LeavesAFileThatIsNotItsDatabaseUntouched) {
  EXPECT_THAT(workspace.lexgrid("table").errors, HasSubstr("there is no database lexgrid.db"));
  EXPECT_THAT(workspace.lexgrid("run e.yaml --db data.tsv").errors, HasSubstr("data.tsv is not a lexgrid database"));
  EXPECT_EQ(contents_of(workspace / "data.tsv"), sample_text());

  run("--limit 1");
  EXPECT_EQ(one("PRAGMA user_version"), "6");
  workspace.query("PRAGMA user_version = 1000");
  const std::string newer = contents_of(workspace / "lexgrid.db");
  EXPECT_THAT(workspace.lexgrid("run e.yaml").errors, HasSubstr("comes from a newer lexgrid"));
  EXPECT_TRUE(contents_of(workspace / "lexgrid.db") == newer);
  workspace.query("PRAGMA application_id = 0");
  EXPECT_THAT(workspace.lexgrid("runs").errors, HasSubstr("is not a lexgrid database"));
}

TEST(Listing, HasEveryKindWithItsParameters) {
  EXPECT_THAT(Workspace().lexgrid("list").output,
              AllOf(HasSubstr("tsar2022-pt-trial"), HasSubstr("separator:"), HasSubstr("default wordfreq-{language}"),
                    HasSubstr("Recall@K")));
  EXPECT_THAT(Workspace().lexgrid("list rankers").output, AllOf(HasSubstr("vote"), Not(HasSubstr("sentence_pair"))));
}

TEST_F(Grid, NanWeightsFailEveryUseOfAModel) {
  std::string weights = contents_of(workspace / "bert/model.safetensors");
  std::fill(weights.begin() + std::ssize(weights) / 2, weights.end(), '\xFF');
  workspace.write("bert/model.safetensors", weights);
  for (const char* setting :
       {"model=./bert", "model={lexicon: {model: ./bert, list: counts.txt}}",
        "ranker={rcml: {grammar: false, simplicity: 0, meaning_model: ./bert, meaning_layer: 2}}"}) {
    EXPECT_THAT(workspace.lexgrid("run e.yaml --set model=./roberta --set " + shell_word(setting)).output,
                HasSubstr("output is NaN"))
        << setting;
  }
}

TEST_F(Grid, AMaskAbsorbsItsSpaceWhateverTheTokenizersConfigurationSays) {
  workspace.copy_model(workspace / "roberta", "other");
  std::string config = contents_of(workspace / "other/tokenizer_config.json");
  config.insert(1, R"("added_tokens_decoder": {"4": {"content": "<mask>", "lstrip": true, "rstrip": false}},)");
  workspace.write("other/tokenizer_config.json", config);
  run("--set 'model=[./roberta, ./other]' --set context=none --set ranker=model_order");
  // The mask is 4, and no 225 for a space stands before it.
  EXPECT_THAT(
      workspace.query("SELECT token_ids FROM prompts JOIN runs USING (run_id) WHERE instance = 1 ORDER BY model"),
      ElementsAre(HasSubstr(",326,4,"), HasSubstr(",326,4,")));
}

TEST(WrongLanguage, OfTheModelGivesAWarningAndOfAListFails) {
  REQUIRE_PUBLIC_DATA();
  REQUIRE(!hub_model("google-bert/bert-base-uncased").empty(), "bert-base-uncased");
  const Workspace workspace;
  workspace.write("e.yaml",
                  "grid: {dataset: tsar2022-es-trial, model: google-bert/bert-base-uncased, "
                  "ranker: {frequency: {list: wordfreq-en}}}");
  const Finished finished = workspace.lexgrid("run e.yaml --dry-run");
  EXPECT_THAT(finished.errors, HasSubstr("a model of another language than 'es'"));
  EXPECT_THAT(finished.output, HasSubstr("are of the language 'en'"));
}

}  // namespace
}  // namespace lexgrid::test
