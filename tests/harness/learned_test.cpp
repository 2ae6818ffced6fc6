#include <fmt/format.h>
#include <gtest/gtest.h>

#include "core/text.h"
#include "tests/support/fixtures.h"
#include "tests/support/program.h"

namespace lexgrid::test {
namespace {

/// The gold is always the shortest of five candidates, which stand in random order.
class Learned : public testing::Test {
 protected:
  void SetUp() override {
    Random random(1);
    std::string lists;
    for (const std::string part : {"train", "test"}) {
      std::string gold;
      for (std::size_t row = 0; row < 60; ++row) {
        const std::string instance = fmt::format("Row {0} of {1} is vast{0}.\tvast{0}", row, part);
        const std::size_t shortest = random.below(5);
        gold += instance + "\tbig\n";
        lists += instance;
        for (std::size_t word = 0; word < 5; ++word)
          lists += word == shortest ? "\tbig" : "\tlong" + std::string(word, 'g');
        lists += '\n';
      }
      workspace.write(part + ".tsv", gold);
    }
    workspace.write("lists.tsv", lists);
  }

  Finished run(const std::string& parameters, const std::string& flags = "") const {
    workspace.write(
        "e.yaml",
        fmt::format("grid:\n  dataset: {{path: test.tsv, language: en}}\n  model: {{lists: lists.tsv}}\n"
                    "  ranker: {{learned: {{train_on: none, features: generators+spelling, trees: 20, {}}}}}\n",
                    parameters));
    return workspace.lexgrid("run e.yaml " + flags);
  }

  std::vector<std::string> accuracies() const {
    return workspace.query(
        "SELECT value FROM scores WHERE metric = 'ACC@1' AND latest AND NOT partial ORDER BY ranker DESC");
  }

  Workspace workspace;
};

TEST_F(Learned, LearnsWhatOnlyOneGroupOfFeaturesShows) {
  const Finished finished = run("train_file: train.tsv, without: [spelling, generators]");
  ASSERT_EQ(finished.status, 0) << finished.errors;
  EXPECT_THAT(finished.errors, AllOf(HasSubstr("5 folds, train.tsv (en): 60 rows, ACC@1 1.0000"),
                                     HasSubstr("gain of spelling: letters")));
  EXPECT_LT(std::stod(accuracies().at(0)), 0.5);
  EXPECT_EQ(accuracies().at(1), "1");
  EXPECT_THAT(workspace.lexgrid("show 'ranker=*without=generators*'").output, HasSubstr("gain of spelling: letters"));
}

TEST_F(Learned, IsTrainedOnceForAnyLimitAndAnewForOtherGold) {
  ASSERT_EQ(run("train_file: train.tsv", "--limit 5").status, 0);
  EXPECT_THAT(run("train_file: train.tsv").errors, Not(HasSubstr("training")));
  EXPECT_THAT(accuracies(), ElementsAre("1"));

  std::string other;
  for (std::size_t row = 0; row < 60; ++row)
    other += fmt::format("Row {0} of train is vast{0}.\tvast{0}\tlongggg\tlonggggg\n", row);
  workspace.write("train.tsv", other);
  EXPECT_THAT(run("train_file: train.tsv").errors, HasSubstr("training"));
  EXPECT_THAT(accuracies(), ElementsAre("0"));
}

TEST_F(Learned, HoldsOutADatasetOfTheGrid) {
  workspace.write("dev.tsv", "Row 0 of dev is vast.\tvast\tbig\n");
  workspace.write("lists.tsv", contents_of(workspace / "lists.tsv") + contents_of(workspace / "dev.tsv"));
  const Finished finished = run("train_file: test.tsv, held_out: test.tsv", "--set 'dataset.path=[dev.tsv, test.tsv]'");
  EXPECT_THAT(workspace.query("SELECT error FROM runs WHERE dataset = 'dev.tsv'"),
              ElementsAre(HasSubstr("shares 60 sentences with test.tsv")))
      << finished.errors;
}

TEST_F(Learned, RefusesATestSentenceInTrainingEvenPastTheLimit) {
  const std::string leak = "ROW 59 of test is  vast59\tvast59\tbig\n";
  workspace.write("train.tsv", contents_of(workspace / "train.tsv") + leak);
  workspace.write("lists.tsv", contents_of(workspace / "lists.tsv") + leak);
  const Finished refused = run("train_file: train.tsv", "--limit 5");
  EXPECT_EQ(refused.status, 1);
  EXPECT_THAT(refused.errors, HasSubstr("train.tsv (en) shares 1 sentence with test.tsv, first at its line 61"));
  EXPECT_THAT(run("train_file: train.tsv, overlap: drop").errors,
              AllOf(HasSubstr("trained on: 60 rows"), HasSubstr("held out of train.tsv (en): 1 row")));
}

TEST_F(Learned, NamesMistakesBeforeAnyWork) {
  EXPECT_THAT(run("without: speling").errors, AllOf(HasSubstr("e.yaml:4"), HasSubstr("did you mean 'spelling'")));
  EXPECT_THAT(run("seed: 2").errors, HasSubstr("nothing to learn from"));
  EXPECT_THAT(run("train_file: absent.tsv").errors, HasSubstr("absent.tsv"));
}

TEST_F(Learned, SimplifiesOneSentenceWithEveryUsualFeature) {
  REQUIRE_PYTHON();
  workspace.copy_model(tiny_model("bert"), "bert");
  workspace.write("train.tsv", "It is vast.\tvast\tbig\nA vast hall.\tvast\tbig\tlarge\n");
  workspace.write("counts.txt", "big 9\nlarge 5\nhelp 3\nsmall 2\n");
  workspace.write("words.dic", "big,.A\nlarge,.A\nvast,.A\nhuge,.A\n");
  workspace.write("words.dat", "UTF-8\nvast|1\n-|huge|big\n");
  workspace.write("system.yaml", R"(
pools:
  both:
    - model: {lexicon: {model: ./bert, list: counts.txt, pieces: 6}}
    - model: {thesaurus: {thesaurus: words.dat, dictionary: words.dic, list: counts.txt}}
    - {model: ./bert, context: {template: {text: "{target} or {mask}"}}}
grid:
  dataset: sample
  pool: both
  filter: {in_dictionary: {dictionary: words.dic}}
  ranker:
    learned: {train_on: none, train_file: train.tsv, folds: 0, list: counts.txt, dictionary: words.dic, thesaurus: words.dat, embedder: ./bert}
)");
  const Finished finished = workspace.lexgrid("simplify 'The \"sea\" is vast.' vast --system system.yaml");
  ASSERT_EQ(finished.status, 0) << finished.errors;
  EXPECT_THAT(split_list(finished.output, '\n'), testing::UnorderedElementsAre("big", "large", "huge"));
  EXPECT_FALSE(fs::exists(workspace / "lexgrid.db"));
  EXPECT_EQ(workspace.lexgrid("simplify vast 'The sea is vast.'").status, 2);
}

TEST_F(Learned, IsNeverChosenAmongRankersThatLearntTheTestRows) {
  const std::string rows = contents_of(workspace / "train.tsv");
  const std::size_t cut = rows.find("Row 20 ");
  workspace.write("dev.tsv", rows.substr(0, cut));
  workspace.write("train.tsv", rows.substr(cut) + contents_of(workspace / "test.tsv"));
  const std::string both = "--set 'dataset=[{path: dev.tsv, language: en}, {path: test.tsv, language: en}]'";
  const std::string select = "select --experiment e --dev dev.tsv";
  ASSERT_EQ(run("train_file: train.tsv, overlap: drop, folds: 0, depth: [2, 3]", both).status, 0);
  EXPECT_THAT(workspace.lexgrid(select).errors, HasSubstr("was trained on 60 rows of the test data"));
  fs::remove(workspace / "lexgrid.db");
  ASSERT_EQ(run("train_file: train.tsv, overlap: drop, folds: 0, depth: [2, 3], held_out: test.tsv", both).status, 0);
  EXPECT_THAT(workspace.printed(select), HasSubstr("Held out"));
}

}  // namespace
}  // namespace lexgrid::test
