#include <set>

#include "core/text.h"
#include "tests/harness/results_fixture.h"

// What comes into a database and what leaves it.
namespace lexgrid::test {
namespace {

using Exchange = Results;

TEST_F(Exchange, AnImportScoresAsEvaluateDoesAndIsKnownByItsName) {
  write_rows("mine.tsv", [](std::size_t row) { return row % 3 == 0 ? "vast\tred\tred\tbig" : "\thuge"; });
  ok("import mine.tsv --dataset data.tsv --name 'My run'");
  const std::string report = ok("evaluate --gold_file data.tsv --predictions_file mine.tsv");
  EXPECT_THAT(report, HasSubstr("MAP@3 = 0.1666"));
  EXPECT_THAT(rows("table --where 'name=My run' --rows name --metrics ACC@1,MAP@3"),
              ElementsAre("My run|0.0000|0.1666"));
  for (const char* command : {"show 'My run'", "explain 'My run' 1", "analyze --no-models 'My run'"}) {
    EXPECT_THAT(ok(command), HasSubstr("My run")) << command;
  }
  ok("import mine.tsv --dataset data.tsv --name 'My run'");
  EXPECT_THAT(workspace.query("SELECT count(*) FROM runs WHERE name = 'My run'"), ElementsAre("1"));
  EXPECT_THAT(refusal("import good.tsv --dataset data.tsv --name 'My run'"),
              HasSubstr("has the name 'My run' already"));
}

TEST_F(Exchange, ListsGoThroughPoolsRankersAndOracles) {
  workspace.write("pool.yaml",
                  "pools: {both: {model: [{lists: weak.tsv}, {lists: good.tsv}]}}\ncandidates: 1\n"
                  "grid: {dataset: {path: data.tsv, language: en}, pool: both, ranker: vote}\n");
  ok("run pool.yaml");
  EXPECT_THAT(rows("table pool.yaml --rows ranker --metrics ACC@1 --with-bounds selection"),
              ElementsAre("vote||0.2500", "vote|selection|0.7500"));
}

TEST_F(Exchange, ListsThatLackARowFailUnlessAllowedAndEditedOnesRunAgain) {
  workspace.write("few.tsv", "Hall 1 is vast.\tvast\tbig\n");
  EXPECT_THAT(refusal("run e.yaml --set 'model={lists: few.tsv}'"),
              AllOf(HasSubstr("119 gold rows"), HasSubstr("missing: empty")));
  const std::string command = "run e.yaml --set 'model={lists: few.tsv, missing: empty}' --set ranker=model_order";
  EXPECT_THAT(ok(command), AllOf(HasSubstr("0.0083"), HasSubstr("no words for 119 of the 120")));
  EXPECT_THAT(ok("import few.tsv --dataset data.tsv --name few --missing-as-zero"),
              HasSubstr("no words for 119 of the 120"));
  EXPECT_THAT(refusal(command + " --set dataset=sample"), HasSubstr("no row of few.tsv is an instance of sample"));
  workspace.write("few.tsv", "Hall 1 is vast.\tvast\tbig\nHall 2 is vast.\tvast\tbig\n");
  EXPECT_THAT(ok(command), HasSubstr("0.0166"));
}

TEST_F(Exchange, ASampleIsSeededAndBlindAndItsKeyIsRight) {
  REQUIRE_PYTHON();
  const std::string command = "sample model=weak,ranker=model_order model=good,ranker=model_order ";
  ok(command + "--size 40");
  ok(command + "--size 60 --output more.csv");
  ok(command + "--size 40 --seed 1 --output other.csv");
  const std::string sheet = contents_of(workspace / "sample.csv");
  EXPECT_TRUE(contents_of(workspace / "more.csv").starts_with(sheet));
  EXPECT_NE(contents_of(workspace / "other.csv"), sheet);
  EXPECT_THAT(sheet, AllOf(Not(HasSubstr("weak")), Not(HasSubstr("good"))));
  EXPECT_THAT(refusal(command), HasSubstr("sample.csv exists"));

  const nlohmann::json shown = ask_results_reference("csv_rows", {{"text", sheet}});
  const nlohmann::json key = ask_results_reference("csv_rows", {{"text", contents_of(workspace / "sample.key.csv")}});
  ASSERT_EQ(shown.size(), 80);
  std::set<std::string> firsts;
  for (std::size_t i = 0; i < shown.size(); ++i) {
    const int instance = std::stoi(key[i].value("instance", ""));
    EXPECT_EQ(shown[i]["sentence"], fmt::format("Hall {} is vast.", instance));
    EXPECT_EQ(shown[i]["word 1"], instance <= (key[i]["label"] == "weak" ? 30 : 90) ? "big" : "red");
    if (shown[i]["system"] == "A") firsts.insert(key[i]["label"]);
  }
  EXPECT_THAT(firsts, ElementsAre("good", "weak"));
}

TEST_F(Exchange, ABundleAloneGivesThePapersTablesAndShowsAnAlteredScore) {
  workspace.write("paper.yaml",
                  "tables:\n  main: {where: {model!: fair}, baseline: 'model=weak,ranker=model_order'}\n");
  const std::string expected = ok("paper paper.yaml");
  const Workspace reader;
  ok("export --paper paper.yaml --bundle " + shell_word(reader / "lexgrid.db"));
  EXPECT_EQ(reader.lexgrid("rescore lexgrid.db", "LEXGRID_DATA=nowhere").output, expected);
  EXPECT_THAT(reader.query("SELECT DISTINCT model FROM runs ORDER BY model"), ElementsAre("good", "weak"));
  EXPECT_THAT(reader.query("PRAGMA foreign_key_check"), IsEmpty());
  EXPECT_EQ(contents_of(reader / "lexgrid.db").find(workspace.path().string()), std::string::npos);

  EXPECT_THAT(reader.lexgrid("table --where 'model!=god'").errors, HasSubstr("did you mean"));
  const std::string clean = contents_of(reader / "lexgrid.db");
  for (const auto& [change, message] :
       {std::pair("UPDATE means SET value = 0.9 WHERE metric = 'MAP@3'", "has MAP@3 stored as 0.9"),
        std::pair("UPDATE result_rows SET words = '[]' WHERE instance = 7", "instance 7"),
        std::pair("UPDATE dataset_rows SET gold = '[[\"red\", 1]]'", "are not those")}) {
    reader.write("lexgrid.db", clean);
    reader.query(change);
    EXPECT_THAT(reader.lexgrid("rescore lexgrid.db").errors, HasSubstr(message));
  }
}

TEST_F(Exchange, TagsAndNamesOutliveARerun) {
  ok("rename model=good,ranker=model_order Ours");
  ok("tag final Ours");
  ok("tag chosen-on-test --where model=good");
  ok("run e.yaml");
  EXPECT_THAT(ok("table --where tag=final"),
              AllOf(HasSubstr("Ours"), HasSubstr("chosen on test"), Not(HasSubstr("frequency"))));
  EXPECT_THAT(refusal("rename model=weak,ranker=model_order Ours"), HasSubstr("already"));
  ok("tag final Ours --remove");
  EXPECT_THAT(workspace.query("SELECT DISTINCT tag FROM tags"), ElementsAre("chosen-on-test"));
}

TEST_F(Exchange, DeletingLeavesTheOtherRunsWholeAndNoOrphans) {
  const std::string others = ok("table --where 'model!=good'");
  const std::string all = ok("table");
  EXPECT_THAT(refusal("delete --where model=good"), HasSubstr("--yes"));
  EXPECT_THAT(refusal("delete model=good,ranker=model_order"), HasSubstr("--yes"));
  EXPECT_THAT(refusal("delete"), HasSubstr("name the runs"));
  EXPECT_EQ(ok("table"), all);
  ok("delete --where model=good --yes");
  EXPECT_EQ(ok("table"), others);
  EXPECT_THAT(workspace.query("PRAGMA foreign_key_check"), IsEmpty());
  EXPECT_THAT(workspace.query("SELECT count(*) FROM passes"), ElementsAre("2"));
  ok("run e.yaml");
  EXPECT_EQ(ok("table"), all);
}

TEST_F(Exchange, DeletingARunRestoresTheOneThatItSuperseded) {
  const std::string before = ok("table --order model,ranker");
  write_rows("good.tsv", [](std::size_t /*row*/) { return "red"; });
  ok("run e.yaml");
  ASSERT_NE(ok("table --order model,ranker"), before);
  ok("delete --where model=good --yes");
  EXPECT_EQ(ok("table --order model,ranker"), before);
}

TEST_F(Exchange, PruningSparesWhatIsNewTrainedOrNotOurs) {
  for (const char* file : {"stages-2/ab/old", "stages-2/ab/new", "trained-1/old", "notes"})
    workspace.write(fs::path("cache") / file, "x");
  shell("cd " + shell_word(workspace / "cache") + " && touch -d '40 days ago' stages-2/ab/old trained-1/old notes");
  const auto exists = [&](const char* file) { return fs::exists(workspace / "cache" / file); };
  EXPECT_THAT(ok("cache"), testing::ContainsRegex("passes +2 "));
  EXPECT_THAT(ok("cache prune --older-than 30 --dry-run"), HasSubstr("passes: would remove 1 file"));
  EXPECT_TRUE(exists("stages-2/ab/old"));
  ok("cache prune --older-than 30");
  EXPECT_THAT(
      (std::vector{exists("stages-2/ab/old"), exists("stages-2/ab/new"), exists("trained-1/old"), exists("notes")}),
      ElementsAre(false, true, true, true));
  ok("cache prune trained --all");
  EXPECT_FALSE(exists("trained-1/old"));
}

TEST_F(Exchange, NoOutputOverwritesRuns) {
  EXPECT_THAT(refusal("evaluate --gold_file data.tsv --predictions_file weak.tsv --output_file lexgrid.db"),
              HasSubstr("is a database"));
  ok("export --bundle b.db --experiment e");
  ok("export --bundle b.db --experiment e");
  ok("import fair.tsv --dataset data.tsv --name mine --db b.db");
  EXPECT_THAT(refusal("export --bundle b.db --experiment e"), HasSubstr("has runs of its own"));
}

TEST_F(Exchange, AnImportThatSupersedesSaysSo) {
  write_rows("data.tsv", [](std::size_t /*row*/) { return "huge"; });
  EXPECT_THAT(workspace.lexgrid("import fair.tsv --dataset data.tsv --language en --name mine --experiment e").errors,
              HasSubstr("this supersedes 6 earlier runs of 'e'"));
}

}  // namespace
}  // namespace lexgrid::test
