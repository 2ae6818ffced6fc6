#include <numbers>

#include "core/text.h"
#include "results/tables/style.h"
#include "tests/harness/grid_fixture.h"
#include "tests/harness/results_fixture.h"

namespace lexgrid::test {
namespace {

using Table = Results;

constexpr auto in_order = " --where ranker=model_order";

TEST_F(Table, LaysOutOrdersAndRenames) {
  EXPECT_THAT(rows("table --rows model --columns ranker --metrics ACC@1 --order model:desc --label weak=Poor"),
              ElementsAre("Poor|0.2500|1.0000!", "good|0.7500|1.0000!", "fair|0.3000|1.0000!"));
  EXPECT_THAT(rows(std::string("table --rows model --metrics MAP@3 --order ACC@1 --where 'model!=f*'") + in_order),
              ElementsAre("good|0.5138!", "weak|0.4305"));
  EXPECT_EQ(tables("table --rows model --group ranker")[0]["rows"][3]["group"], "frequency(list=counts.txt)");
  EXPECT_THAT(rows("table --rows ranker,ranker.list --where model=good --metrics ACC@1"),
              ElementsAre("model_order||0.7500", "frequency|counts.txt|1.0000!"));
}

TEST_F(Table, FloorsUnlessAskedOtherwise) {
  const auto shown = [&](const char* flags) {
    return rows(fmt::format("table --rows model --where model=good --metrics MAP@3 {} {}", in_order, flags)).at(0);
  };
  EXPECT_EQ(shown("--digits 3"), "good|0.513");
  EXPECT_EQ(shown("--rounding nearest"), "good|0.5139");
  EXPECT_EQ(shown("--percent"), "good|51.38");
  EXPECT_THAT(shown("--rounding none"), HasSubstr("0.51388888888888"));
}

TEST(Style, OnlyFourDigitsRepeatTheOrganisersRoundingError) {
  EXPECT_EQ(Style().score(57.0 / 100), "0.5699");
  EXPECT_EQ((Style{.digits = 2, .percent = true}.score(57.0 / 100)), "57");
}

TEST_F(Table, TagsMatchAsTextAndSignaturesTellTheRunsScoring) {
  ok("tag 1.1 model=weak,ranker=model_order");
  ok("tag 1.10 model=fair,ranker=model_order");
  EXPECT_THAT(rows("table --where tag=1.10 --rows model --metrics ACC@1"), ElementsAre("fair|0.3000"));
  workspace.query(
      "UPDATE cells SET configuration = json_set(configuration, '$.scoring_version', 7) WHERE model = 'weak'");
  EXPECT_THAT(ok("table"), HasSubstr("metrics:tsar2+tsar7,"));
}

TEST(Style, AQuotedScoreKeepsItsDigits) {
  for (int units = 0; units <= 10'000; ++units) {
    const std::string text = fmt::format("{}.{:04}", units / 10'000, units % 10'000);
    ASSERT_EQ(Style().score(std::stod(text), true), text);
    ASSERT_EQ(Style{.digits = 3}.score(std::stod(text), true), text.substr(0, 5));
  }
}

TEST_F(Table, NeverPutsTwoRunsInACellUnasked) {
  EXPECT_THAT(refusal("table --rows model"), AllOf(HasSubstr("differ in ranker"), HasSubstr("--best")));
  EXPECT_THAT(ok("table --rows model --best"), HasSubstr("The best of 2 by ACC@1 on the data that it is scored on"));
  EXPECT_THAT(ok(std::string("table --top 1") + in_order), AllOf(HasSubstr("The best of 3"), Not(HasSubstr("weak"))));
}

TEST_F(Table, NeverComparesRunsOnDifferentData) {
  ok("run e.yaml --limit 30 --set name=pilot");
  EXPECT_EQ(tables("table").size(), 2);
  EXPECT_THAT(rows(std::string("table --rows model --columns dataset --metrics ACC@1") + in_order),
              ElementsAre("weak|0.2500|1.0000!", "fair|0.3000|1.0000!", "good|0.7500!|1.0000!"));
  EXPECT_THAT(
      rows(std::string("table --rows model --columns language --best --where model=weak --metrics ACC@1") + in_order),
      ElementsAre("weak|data.tsv|0.2500", "weak|data.tsv (first 30 only)|1.0000"));
  const auto ids = workspace.query("SELECT run_id FROM runs WHERE model = 'good' AND ranker = 'model_order'");
  for (const std::string& command :
       {"compare " + ids[0] + ' ' + ids[1], "breakdown " + ids[0] + ' ' + ids[1], "sample " + ids[0] + ' ' + ids[1],
        std::string("plot intervals"), std::string("plot heatmap")}) {
    EXPECT_THAT(refusal(command), HasSubstr("on different data")) << command;
  }
  EXPECT_THAT(ok("diff " + ids[0] + ' ' + ids[1]), HasSubstr("on different data"));
}

TEST_F(Table, MarksWhatIsNoPlainResultInEveryFormat) {
  workspace.write("more.yaml",
                  "include: e.yaml\nchosen_on: data.tsv\nstand_ins: {counts.txt: other.txt}\n"
                  "grid: {model: [{lists: good.tsv}, {lists: absent.tsv}]}\n");
  workspace.write("other.txt", "red 2\n");
  refusal("run more.yaml --stand-ins --limit 50");
  for (const char* layout : {"", "--rows model --columns ranker"}) {
    for (const SheetFormat& format : sheet_formats) {
      EXPECT_THAT(
          ok(fmt::format("table more.yaml --stand-ins --with-bounds gold {} --format {}", layout, format.name)),
          AllOf(HasSubstr("other.txt for counts.txt"), HasSubstr("Only the first 50 rows"), HasSubstr("Failed: "),
                HasSubstr("were chosen on the data"), HasSubstr("gold oracle, not a result"),
                HasSubstr("Scores are floored"), HasSubstr("metrics:tsar2,floor4")))
          << format.name << layout;
    }
  }
}

TEST_F(Table, MarksANameThatStandsForTwoThings) {
  workspace.write("f.yaml", "include: e.yaml\ngrid: {model: {lists: weak.tsv, name: good}}\n");
  EXPECT_THAT(ok("table"), Not(HasSubstr("namesake")));
  ok("run f.yaml");
  for (const char* command :
       {"table", "compare experiment=e,model=good,ranker=model_order experiment=f,ranker=freq*"}) {
    EXPECT_THAT(ok(command), HasSubstr("other runs give that name to something else")) << command;
  }
}

TEST_F(Table, ShowsFailedRunsAloneAndInAComparison) {
  refusal("run e.yaml --set 'model={lists: absent.tsv}'");
  for (const char* command :
       {"table --where model=absent.tsv", "compare model=good,ranker=model_order", "runs --where model=absent.tsv"}) {
    EXPECT_THAT(ok(command), HasSubstr("failed")) << command;
  }
  ok("report --where model=absent.tsv");
  EXPECT_THAT(refusal("table --baseline model=absent.tsv,ranker=model_order"),
              HasSubstr("not among the runs that have scores"));
  EXPECT_THAT(refusal("table --top 1 --baseline model=weak,ranker=model_order"),
              HasSubstr("not among the runs that have scores"));
}

TEST(Style, AMeanOverSeedsLosesNoDigitToItsSum) {
  const StoredRun run;
  ScoredSystem mean({&run, &run});
  mean.set_scores(std::vector<std::vector<double>>{{409.0 / 500}, {410.0 / 500}});
  EXPECT_EQ(Style().entry(mean, 0).text, "0.8190");
}

TEST_F(Table, MarksTheSignificantDifferences) {
  const std::string command = std::string("table --rows model --metrics ACC@1 --baseline model=weak") + in_order;
  // Six wins and no loss have p = 1/32.
  EXPECT_THAT(rows(command), ElementsAre("weak|0.2500", "fair|0.3000*", "good|0.7500!*"));
  EXPECT_THAT(rows(command + " --alpha 0.01"), ElementsAre("weak|0.2500", "fair|0.3000", "good|0.7500!*"));
  EXPECT_THAT(ok(command + " --seed 7 --resamples 500"),
              HasSubstr("test:randomisation,holm alpha:0.05 resamples:500 seed:7"));
  EXPECT_THAT(refusal("table --baseline model=weak"), HasSubstr("is ambiguous"));
}

TEST_F(Table, CompareCountsInstancesAndCorrectsOverRuns) {
  const nlohmann::json table = tables(std::string("compare model=weak --metrics ACC@1") + in_order).at(0);
  const nlohmann::json& fair = table["rows"][1]["cells"];
  EXPECT_EQ(fair[2]["value"], 0.05);
  EXPECT_NEAR(fair[5]["value"], 1.0 / 32, 0.007);
  EXPECT_EQ((std::vector<int>{fair[8]["value"], fair[9]["value"], fair[10]["value"]}), (std::vector{6, 114, 0}));
  const nlohmann::json& good = table["rows"][2]["cells"];
  EXPECT_EQ(good[5]["text"], "0.0001");
  EXPECT_EQ(good[7]["text"], "0.0002");
}

TEST_F(Table, DiffNamesTheSettingAndTheInstances) {
  EXPECT_THAT(ok("diff model=fair,ranker=model_order model=weak,ranker=model_order"),
              AllOf(HasSubstr("lists fair ["), Not(HasSubstr("dataset data.tsv")), HasSubstr("B wins 0"),
                    HasSubstr("B loses 6"), testing::ContainsRegex("31 +vast +big \\(2\\), red, huge \\(1\\) +red"),
                    HasSubstr("tie on 114")));
}

TEST_F(Table, ExplainsAFilterThatMatchesNothingAndLeavesFilesAlone) {
  const std::string before = contents_of(workspace / "lexgrid.db");
  EXPECT_THAT(refusal("table --where model=god"), HasSubstr("did you mean 'good'"));
  EXPECT_THAT(refusal("table --where model=good --where 'model!=good'"), HasSubstr("no run matches all of"));
  EXPECT_THAT(refusal("table --rows modle"), HasSubstr("did you mean 'model'"));
  EXPECT_THAT(refusal("delete model=good"), HasSubstr("'model=good' is ambiguous: it fits 2 runs"));
  EXPECT_THAT(refusal("table e.yaml --output e.yaml"), HasSubstr("an experiment file"));
  EXPECT_THAT(refusal("table --output lexgrid.db"), HasSubstr("is a database"));
  EXPECT_THAT(refusal("export --bundle lexgrid.db"), HasSubstr("is no earlier bundle"));
  EXPECT_EQ(contents_of(workspace / "lexgrid.db"), before);

  workspace.query("PRAGMA user_version = 99");
  for (const auto& [file, message] :
       {std::pair("lexgrid.db", "newer lexgrid"), std::pair("counts.txt", "not a lexgrid database")}) {
    const std::string bytes = contents_of(workspace / file);
    for (const char* command :
         {"table --db", "report --db", "plot k --db", "compare a b --db", "tag a b --db", "delete a --db", "rescore",
          "import good.tsv --name x --dataset data.tsv --language en --db"}) {
      EXPECT_THAT(refusal(fmt::format("{} {}", command, file)), HasSubstr(message)) << command;
    }
    EXPECT_EQ(contents_of(workspace / file), bytes);
  }
}

TEST_F(Table, AFileDefinesTablesAndItsMistakesShowBeforeARun) {
  workspace.write("paper.yaml", R"(include: e.yaml
name: e
tables:
  main: {rows: model, metrics: [ACC@1], where: {ranker: model_order, model!: [weak]}, label: {good: Ours}}
  test: {compare: ["model=weak,ranker=model_order"]}
plots:
  map: {kind: heatmap, columns: ranker}
)");
  EXPECT_THAT(rows("table paper.yaml main"), ElementsAre("fair|0.3000", "Ours|0.7500!"));
  EXPECT_THAT(rows("table paper.yaml main --where model=weak"), ElementsAre("weak|0.2500"));
  ok("paper paper.yaml --output out");
  for (const char* file : {"main.tex", "test.tex", "map.pdf"})
    EXPECT_TRUE(fs::exists(workspace / "out" / file)) << file;

  workspace.write("bad.yaml", "include: e.yaml\ntables:\n  main:\n    row: model\n");
  EXPECT_THAT(refusal("run bad.yaml"), AllOf(HasSubstr("bad.yaml:4"), HasSubstr("did you mean 'rows'")));
  workspace.write("bad.yaml", "tables:\n  ../main: {rows: model}\n");
  EXPECT_THAT(refusal("paper bad.yaml"), HasSubstr("names a file"));
}

TEST_F(Table, ImportsStandLevelWithTheirOwnLeaderboardRows) {
  REQUIRE_PUBLIC_DATA();
  for (const auto& [language, rank] : {std::pair("en", 4), std::pair("es", 7), std::pair("pt", 14)}) {
    const fs::path file = public_data() / fmt::format("predictions/tsar2022_test_{}_UoM&MMU_1.tsv", language);
    ok(fmt::format("import {} --name ours --dataset tsar2022-{}-test", shell_word(file), language));
    for (const auto& [board, metrics] : {std::pair("official", 10), std::pair("extended", 51)}) {
      const auto lines =
          rows(fmt::format("table --rows name --dataset tsar2022-{}-test --leaderboard {}", language, board));
      const std::string& ours = lines.at(rank - 1);
      EXPECT_EQ("UoM&MMU 1" + ours.substr(ours.find('|')), lines.at(rank));
      EXPECT_EQ(split(ours, '|').size(), metrics + 2);
      EXPECT_EQ(split(ours, '|').back(), std::to_string(rank));
    }
  }
  EXPECT_THAT(refusal("show ours"), HasSubstr("ambiguous"));
  EXPECT_THAT(refusal("table --dataset data.tsv --rank"), HasSubstr("no leaderboard applies"));
}

TEST_F(Grid, SeedsGiveAMeanAndASpread) {
  run("--set 'context={lsbert: {seed: [1, 2, 3]}}' --set ranker=model_order --set candidates=200");
  const auto table = nlohmann::json::parse(
      workspace.lexgrid("table --mean-over-seeds --metrics Recall@200 --rounding none --format json")
          .output)["tables"][0];
  ASSERT_EQ(table["rows"].size(), 2);
  workspace.lexgrid(
      "run e.yaml --set 'context={lsbert: {seed: [1, 2, 3]}}' --set ranker=model_order --set candidates=200 --set "
      "metrics=Recall@200");
  std::vector<double> values;
  for (const std::string& value :
       workspace.query("SELECT value FROM scores WHERE model = './bert' AND metric = 'Recall@200'")) {
    values.push_back(std::stod(value));
  }
  const double mean = (values.at(0) + values.at(1) + values.at(2)) / 3;
  const double spread = std::hypot(values[0] - mean, values[1] - mean, values[2] - mean) / std::numbers::sqrt2;
  ASSERT_GT(spread, 0);
  EXPECT_NEAR(table["rows"][0]["cells"][1]["value"], mean, 1e-12);
  EXPECT_NEAR(table["rows"][0]["cells"][1]["sd"], spread, 1e-12);
  EXPECT_THAT(workspace.lexgrid("compare model=./bert model=./roberta").output, HasSubstr("The mean over 3 seeds"));

  // Another experiment has one of the seeds, and the label without a seed is that of the first.
  run("--set context=lsbert --set ranker=model_order --set candidates=200 --set name=before");
  const std::string shared = workspace.lexgrid("table --mean-over-seeds --rows model --where context=lsbert").output;
  EXPECT_THAT(shared, HasSubstr("The mean over 3 seeds"));
  EXPECT_THAT(workspace.lexgrid("compare model=./bert,context=lsbert").output,
              AllOf(HasSubstr("over 3 seeds"), Not(HasSubstr("over 2 seeds"))));
}

}  // namespace
}  // namespace lexgrid::test
