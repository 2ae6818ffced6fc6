#include "tests/harness/results_fixture.h"

namespace lexgrid::test {
namespace {

/// Adds a second dataset, the first 40 rows of the other in Spanish. There `weak`, `fair` and `good` are right on 30,
/// 36 and 40 rows.
class PaperTables : public Results {
 protected:
  void run_on_two_datasets() const {
    std::string rows;
    for (int row = 1; row <= 40; ++row) rows += fmt::format("Hall {} is vast.\tvast\tbig\tbig\thuge\n", row);
    workspace.write("part.tsv", rows);
    workspace.write("two.yaml", R"(include: e.yaml
grid: {dataset: [{path: data.tsv, language: en}, {path: part.tsv, language: es}], ranker: model_order}
)");
    ok("run two.yaml");
  }
};

TEST_F(PaperTables, AMeanOverDatasetsIsAColumnOrARow) {
  run_on_two_datasets();
  const std::string command = "table two.yaml --metrics ACC@1 ";
  EXPECT_THAT(rows(command + "--mean macro"),
              ElementsAre("weak|0.2500|0.7500|0.5000", "fair|0.3000|0.9000|0.6000", "good|0.7500!|1.0000!|0.8750!"));
  // 60, 72 and 130 of 160.
  EXPECT_THAT(rows(command + "--mean pooled --rows language --columns model"),
              ElementsAre("en|0.2500|0.3000|0.7500!", "es|0.7500|0.9000|1.0000!", "pooled mean|0.3750|0.4500|0.8125!"));
  EXPECT_THAT(rows(command + "--mean macro --rows model,language --where model=weak --with-bounds ranking"),
              ElementsAre("weak|en||0.2500", "weak|en|ranking|1.0000", "weak|es||0.7500", "weak|es|ranking|1.0000",
                          "weak|macro mean||0.5000", "weak|macro mean|ranking|1.0000"));
  const nlohmann::json last = tables(command + "--mean macro --rows model --group language")[0]["rows"].back();
  EXPECT_EQ(last["group"], "macro mean");
  EXPECT_EQ(last["cells"][1]["text"], "0.8750");
}

TEST_F(PaperTables, ARowThatLacksADatasetHasNoMean) {
  run_on_two_datasets();
  ok("delete two.yaml model=fair,language=es --yes");
  EXPECT_THAT(rows("table two.yaml --metrics ACC@1 --mean macro"), testing::Contains("fair|0.3000||"));
  EXPECT_THAT(refusal("table e.yaml --mean macro"), HasSubstr("these runs are all on data.tsv"));
}

TEST_F(PaperTables, AFailedRunStandsUnderItsLanguage) {
  workspace.write("f.yaml", "include: e.yaml\ngrid: {model: {lists: absent.tsv}, ranker: model_order}\n");
  refusal("run f.yaml --db f.db");
  EXPECT_THAT(rows("table f.yaml --db f.db --rows language --metrics ACC@1"), ElementsAre("en|"));
}

TEST_F(PaperTables, DatasetsThatShareSentencesAreNeitherPooledNorResampledApart) {
  ok("run e.yaml --limit 40 --set name=pilot");
  const std::string command = "table --metrics ACC@1 --rows model --where ranker=model_order --mean ";
  EXPECT_THAT(refusal(command + "pooled"), HasSubstr("would count twice"));
  const std::string macro = command + "macro --baseline model=weak --differences --intervals";
  const nlohmann::json mean = tables(macro)[0]["rows"][1]["cells"][3];
  EXPECT_EQ(mean["difference"], 0.1);
  EXPECT_FALSE(mean.contains("p") || mean.contains("interval"));
  EXPECT_THAT(ok(macro), HasSubstr("so the means are not tested"));
}

TEST_F(PaperTables, AQuotedRowHasTheMeanOfItsRunAndCanBeTheBaseline) {
  REQUIRE_PUBLIC_DATA();
  for (const char* language : {"en", "es", "pt"}) {
    const fs::path file = public_data() / fmt::format("predictions/tsar2022_test_{}_UoM&MMU_2.tsv", language);
    ok(fmt::format("import {} --name ours --dataset tsar2022-{}-test", shell_word(file), language));
  }
  const std::string command =
      "table --experiment imported --mean macro --metrics ACC@1 --leaderboard official --systems Ours=ours --systems "
      "'Theirs=UoM&MMU 2' --differences --baseline ";
  for (const auto& [baseline, other] : {std::pair("Ours", 1), std::pair("Theirs", 0)}) {
    const nlohmann::json mean = tables(command + baseline)[0]["rows"][other]["cells"][7];
    EXPECT_EQ(mean["text"], "0.2543");
    EXPECT_EQ(mean["difference"], 0);
  }
}

TEST_F(PaperTables, NoCaptionHidesWhatTheNumbersNeed) {
  workspace.write("p.yaml", R"(include: e.yaml
name: e
tables:
  twice:
    where: {ranker: model_order}
    baseline: model=good
    systems: {Small: {Base: model=weak}, Large: {Base: model=good}}
  hidden: {rows: ranker, best: true, caption: Mine}
plots:
  twice_drawn: {kind: k, where: {ranker: model_order}, systems: {Small: {Base: model=weak}, Large: {Base: model=good}}}
)");
  EXPECT_THAT(ok("table p.yaml twice --format latex"),
              AllOf(HasSubstr("Differs from the baseline"), HasSubstr("Base$^{\\dagger}$ & \\textbf{.7500}")));
  EXPECT_THAT(ok("table p.yaml hidden --format latex"),
              HasSubstr("\\caption{Mine. Chosen on the test data. The runs also differ in model.}"));
  ok("plot p.yaml");
  EXPECT_THAT(contents_of(workspace / "twice_drawn.svg"), AllOf(HasSubstr("Small: Base"), HasSubstr("Large: Base")));
}

TEST_F(PaperTables, MeansAreTestedAgainstTheBaselinesMean) {
  run_on_two_datasets();
  const nlohmann::json fair =
      tables("table two.yaml --metrics ACC@1 --mean macro --baseline model=weak --differences --intervals")[0]["rows"]
                                                                                                           [1]["cells"];
  EXPECT_EQ((std::vector<double>{fair[1]["difference"], fair[2]["difference"], fair[3]["difference"]}),
            (std::vector{0.05, 0.15, 0.1}));
  // Six wins and no loss have p = 1/32, and the twelve on both datasets 1/2048.
  EXPECT_NEAR(fair[1]["p"], 1.0 / 32, 0.007);
  EXPECT_NEAR(fair[3]["p"], 1.0 / 2048, 0.001);
  // The normal approximation is 0.6 ± 1.96 √(0.21 / 120 + 0.09 / 40) / 2.
  EXPECT_NEAR(fair[3]["interval"][0], 0.538, 0.006);
  EXPECT_NEAR(fair[3]["interval"][1], 0.662, 0.006);
}

TEST_F(PaperTables, SystemsChooseNameAndOrderTheRows) {
  workspace.write("p.yaml", R"(include: e.yaml
name: e
tables:
  main:
    metrics: ACC@1
    baseline: Poor
    second_best: true
    systems:
      Ours:
        Best: model=good,ranker=model_order
        Bound: model=weak,ranker=model_order,oracle=ranking
      Theirs: {Poor: "model=weak,ranker=model_order", Imported: theirs}
)");
  ok("import fair.tsv --dataset data.tsv --name theirs");
  ok("import weak.tsv --dataset data.tsv --name unnamed");
  EXPECT_THAT(rows("table p.yaml"), ElementsAre("Best|0.7500!*", "Bound|1.0000", "Poor|0.2500", "Imported|0.3000*"));
  const nlohmann::json table = tables("table p.yaml")[0]["rows"];
  EXPECT_EQ(table[1]["marks"][0]["kind"], "bound");
  EXPECT_EQ(table[3]["group"], "Theirs");
  EXPECT_EQ(table[3]["cells"][1]["second_best"], true);
  EXPECT_THAT(refusal("table --systems A=model=god"), HasSubstr("no run fits 'model=god', which 'A' stands for"));
  EXPECT_THAT(refusal("table e.yaml --systems A=model=good"), HasSubstr("2 runs fall in the cell 'A'"));
}

TEST_F(PaperTables, AnAblationComesInEveryFormat) {
  const std::string command = "table e.yaml --where model=weak --metrics ACC@1 --ablation 'ranker=freq*'";
  EXPECT_THAT(rows(command), ElementsAre("Full system|1.0000!", "w/o frequency|0.2500*"));
  for (const auto& [format, difference] : {std::pair("text", "(-0.7500)"), std::pair("markdown", "(-0.7500)"),
                                           std::pair("csv", ",-0.7500,"), std::pair("latex", "($-$.7500)")}) {
    EXPECT_THAT(ok(command + " --format " + format), AllOf(HasSubstr("w/o frequency"), HasSubstr(difference)));
  }
}

TEST_F(PaperTables, AnImportedRunIsCutToTheRowsOfTheOthers) {
  ok("import fair.tsv --dataset data.tsv --name theirs");
  const std::string shown = " --cut --rows model --metrics ACC@1 --where 'model!=good' --where 'ranker!=freq*'";
  ok("run e.yaml --limit 40 --set name=pilot");
  EXPECT_THAT(rows("table --experiment pilot --experiment imported" + shown),
              ElementsAre("theirs|0.9000!", "weak|0.7500", "fair|0.9000!"));
  EXPECT_THAT(ok("table --experiment pilot --experiment imported" + shown),
              HasSubstr("All rows, partial: Only the first 40"));
  EXPECT_THAT(refusal("compare theirs experiment=pilot,model=weak,ranker=model_order"), HasSubstr("--cut"));

  // The lists of `fair` are right on one of these rows.
  workspace.write("some.tsv", "Hall 100 is vast.\tvast\tbig\tbig\thuge\nHall 33 is vast.\tvast\tbig\tbig\thuge\n");
  workspace.write("some.yaml", "include: e.yaml\ngrid: {dataset: {path: some.tsv, language: en}}\n");
  ok("run some.yaml");
  EXPECT_THAT(rows("table some.yaml" + shown), ElementsAre("theirs|0.5000!", "weak|0.0000", "fair|0.5000!"));
  EXPECT_EQ(tables("compare some.yaml model=fair,ranker=model_order theirs --cut")[0]["rows"][1]["cells"][9]["value"],
            2);

  workspace.write("some.tsv", "Hall 100 is vast.\tvast\tred\nHall 33 is vast.\tvast\tbig\tbig\thuge\n");
  ok("run some.yaml");
  EXPECT_THAT(rows("table some.yaml" + shown), ElementsAre("weak|0.5000", "fair|1.0000!"));
}

TEST_F(PaperTables, AFilesStyleHoldsUnlessATableSaysOtherwise) {
  workspace.write("p.yaml", R"(include: e.yaml
name: e
style: {percent: true, digits: 3, label: {good: Ours, absent: Nothing}}
tables:
  a: {rows: model, metrics: ACC@1, where: {ranker: model_order, model: good}}
  b: {rows: model, metrics: ACC@1, where: {ranker: model_order, model: good}, percent: false, label: {good: Mine}}
  held_out: {folds: 2, metrics: ACC@1, where: {ranker: model_order}}
)");
  EXPECT_THAT(rows("table p.yaml a"), ElementsAre("Ours|75.0"));
  EXPECT_THAT(rows("table p.yaml b"), ElementsAre("Mine|0.750"));
  EXPECT_THAT(rows("table p.yaml held_out"), testing::Contains("all folds|each fold's own|75.0"));
  EXPECT_THAT(workspace.lexgrid("paper p.yaml --output out").errors,
              AllOf(HasSubstr("in 'style', no label becomes 'Nothing'"), Not(HasSubstr("'Ours'"))));

  ok("export --bundle b.db --paper p.yaml");
  ok("rescore b.db --output again");
  for (const char* file : {"a.tex", "held_out.tex", "lexgrid-macros.tex"})
    EXPECT_EQ(contents_of(workspace / "again" / file), contents_of(workspace / "out" / file));
}

TEST_F(PaperTables, OnlyWhatUsesTheBootstrapWarnsOfIt) {
  ok("run e.yaml --limit 40 --set name=pilot");
  const std::string command = "table --experiment pilot --baseline model=weak,ranker=model_order ";
  EXPECT_THAT(ok(command), Not(HasSubstr("bootstrap")));
  for (const char* option : {"--intervals", "--test bootstrap"})
    EXPECT_THAT(ok(command + option), HasSubstr("the bootstrap is too confident"));
}

}  // namespace
}  // namespace lexgrid::test
