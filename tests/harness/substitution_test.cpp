#include <fmt/ranges.h>
#include <gtest/gtest.h>

#include "core/text.h"
#include "tests/support/fixtures.h"
#include "tests/support/program.h"

namespace lexgrid::test {
namespace {

std::string public_output(const std::string& name) {
  return shell_word(public_data() / "lexsub/outputs" / name);
}

std::string evaluated(const Workspace& workspace, const std::string& gold, const std::string& answers) {
  return workspace.printed(fmt::format("evaluate --gold_file {} --predictions_file {}", gold, answers));
}

/// Answers each instance with all its given candidates, which are in byte order.
std::string candidates_as_answers(const std::string& dataset) {
  std::string answers;
  for (const SubstitutionItem& item : public_dataset(dataset).items)
    answers += fmt::format("{} {} ::: {}\n", item.lexelt, item.id, fmt::join(item.candidates, ";"));
  return answers;
}

// The values in these four tests are those of score.pl, LexSubGen's code and SWORDS's scorer.
TEST(SubstitutionScores, OfTheBaselinesOfLs07AreTheOrganisers) {
  REQUIRE_PUBLIC_DATA();
  const Workspace workspace;
  EXPECT_THAT(evaluated(workspace, "ls07-trial", public_output("BL.out")),
              HasSubstr("best = 10.52 (over 295 of 300 instances)\nbest-mode = 12.81 (over 203 of 300 instances)\n"));
  EXPECT_THAT(evaluated(workspace, "ls07-trial", public_output("BLoutof10.out")),
              AllOf(HasSubstr("oot = 21.57 "), HasSubstr("oot-mode = 29.06 ")));
}

TEST(SubstitutionScores, OfLs07sCandidatesInByteOrderAreThoseOfBothScorers) {
  REQUIRE_PUBLIC_DATA();
  const Workspace workspace;
  const std::string file = shell_word(workspace.write("answers.txt", candidates_as_answers("ls07")));
  EXPECT_THAT(evaluated(workspace, "ls07", file),
              AllOf(HasSubstr("GAP = 30.75 (over 1986 of 2003 instances)\nP@1 = 25.21\nP@3 = 24.70\nR@10 = 56.07\n"),
                    HasSubstr("best = 6.97 (over 1991 "), HasSubstr("best-mode = 8.09 "), HasSubstr("oot = 57.39 "),
                    HasSubstr("oot-mode = 63.57 ")));
  workspace.write("guesses.txt", shell("sed 's/:::/::/' " + file).output);
  EXPECT_THAT(evaluated(workspace, "ls07", "guesses.txt"), HasSubstr("best = 6.43 "));

  workspace.write("e.yaml", "grid: {dataset: ls07, model: candidates}\n");
  EXPECT_THAT(workspace.printed("run e.yaml"), AllOf(HasSubstr("0.3075"), HasSubstr("GAP alone is a result")));
  EXPECT_THAT(workspace.printed("table --metrics GAP"), Not(HasSubstr("All rows")));
  EXPECT_THAT(workspace.query("SELECT count(*) FROM predictions"), ElementsAre("0"));
  EXPECT_THAT(workspace.printed("import --dataset ls07 --name all " + file), HasSubstr("GAP alone is a result"));
}

TEST(SubstitutionScores, OfCoincosCandidatesInByteOrderAreLexSubGens) {
  REQUIRE_PUBLIC_DATA();
  const Workspace workspace;
  workspace.write("answers.txt", candidates_as_answers("coinco"));
  EXPECT_THAT(evaluated(workspace, "coinco", "answers.txt"),
              AllOf(HasSubstr("GAP = 33.28 "), HasSubstr("P@1 = 35.37\nP@3 = 35.63\nR@10 = 45.13\n")));
}

TEST(SubstitutionScores, OfWordtuneAreThoseOfSwordsAlsoOnceStoredAndExported) {
  REQUIRE_PREPARED("lexsub/outputs/swords-v1.1_test_wordtune.json");
  const Workspace workspace;
  const std::string file = public_output("swords-v1.1_test_wordtune.json");
  const std::string report = evaluated(workspace, "swords-test", file + " --metrics GAP-counts");
  EXPECT_EQ(report,
            "Lenient-F@10 = 34.31\nLenient-Fc@10 = 45.24\nStrict-F@10 = 22.83\nStrict-Fc@10 = 33.58\nGAP = 10.96\n"
            "GAP-counts = 10.95\n");
  EXPECT_THAT(workspace.printed("import --dataset swords-test --name wordtune " + file),
              testing::ContainsRegex("0.3431 +0.4524 +0.2283 +0.3358 +0.1096"));
  fs::copy_file(public_data() / "lexsub/outputs/swords-v1.1_test_wordtune.json", workspace / "own.json");
  workspace.write("e.yaml", "grid: {dataset: swords-test, model: {lists: own.json}}\n");
  EXPECT_THAT(workspace.printed("run e.yaml"), AllOf(testing::ContainsRegex("0.3431 +0.4524 +0.2283 +0.3358 +0.1096"),
                                                     HasSubstr("its GAP is that of its own words")));
  workspace.write("again.json", workspace.printed("export wordtune"));
  EXPECT_EQ(evaluated(workspace, "swords-test", "again.json --metrics GAP-counts"), report);
  workspace.printed("export --bundle bundle.db");
  workspace.printed("rescore bundle.db");
}

/// Three instances with gold and one without, in LS07's layout, and two files of answers.
class OwnSubstitutions : public testing::Test {
 protected:
  void SetUp() override {
    workspace.write("set/sentences",
                    "bright.a\t1\t1\ta  brighter boy\nbar.n.v\t2\t1\tthey barred him\ne mail.N\t3\t0\tmails arrive\n"
                    "bright.a\t4\t0\tbright ideas\n");
    workspace.write("set/gold",
                    "\nbright.a 1 :: clever 3;smart 1;\nbar.n.v 2 :: ban 2;shut out 1;\ne mail.N 3 :: message 2\n");
    workspace.write("set/candidates", "bright.a::smart;clever;light\nbar.n::pub;ban\ne mail.N::message;letter\n");
    workspace.write("good.txt", "bright.a 1 ::: clever;light\nbar.n.v 2 ::: pub;ban\nbright.a 4 ::: new\n");
    workspace.write("better.txt", "bright.a 1 ::: clever\nbar.n.v 2 ::: ban;barring\ne mail.N 3 ::: message\n");
  }

  std::string failure(const std::string& gold, const std::string& answers) const {
    const Finished finished =
        workspace.lexgrid(fmt::format("evaluate --gold_file {} --predictions_file {}", gold, answers));
    EXPECT_NE(finished.status, 0);
    return finished.errors;
  }

  Workspace workspace;
};

TEST_F(OwnSubstitutions, ScoreAlikeFromAnyOfTheirFilesAndHoweverTheAnswersAreTyped) {
  const std::string report = evaluated(workspace, "set/sentences", "good.txt");
  EXPECT_THAT(report, HasSubstr("GAP = 36.67\nP@1 = 33.33\nP@3 = 22.22\nR@10 = 33.33\nbest = 25.00\n"));
  EXPECT_EQ(evaluated(workspace, "set/gold", "good.txt"), report);
  fs::copy_file(workspace / "set/gold", workspace / "alone.gold");
  EXPECT_EQ(evaluated(workspace, "alone.gold", "good.txt"), report);
  workspace.write("typed.txt",
                  "\xEF\xBB\xBFMy answers\r\n\r\nBar.v\t2:::pub ; ban;\r\n bright.a 1  :::  clever;;light\r\n");
  EXPECT_EQ(evaluated(workspace, "set/gold", "typed.txt"), report);
  EXPECT_EQ(evaluated(workspace, "set", "good.txt"), report);
  for (const std::string separator : {", ", "\t"}) {
    workspace.write("other.txt", fmt::format("bright.a 1 ::: clever{0}light\nbar.n.v 2 ::: pub{0}ban\n", separator));
    EXPECT_EQ(evaluated(workspace, "set/gold", "other.txt"), report);
  }
  workspace.write("rows.tsv", "a brighter boy\tbrighter\tclever\tlight\nthey barred him\tbarred\tpub\tban\n");
  EXPECT_EQ(evaluated(workspace, "set/gold", "rows.tsv --missing-as-zero"), report);
}

TEST_F(OwnSubstitutions, WarnOfAStraySpaceThatTheScorerWouldTakeForPartOfAWord) {
  workspace.write("set/gold", "bright.a 1 :: clever  3;smart 1;\n");
  EXPECT_THAT(workspace.lexgrid("evaluate --gold_file set/gold --predictions_file good.txt").errors,
              HasSubstr("id 1: the gold's 'clever' differs"));
}

TEST_F(OwnSubstitutions, AreRefusedWithTheLineWhereTheyWouldScoreWrongly) {
  workspace.write("other.txt", "war.N 1 ::: fight\n");
  EXPECT_THAT(failure("set/gold", "other.txt"), HasSubstr("other.txt:1: the id 1 of war"));
  workspace.write("broken.txt", "bright.a 1 ::: clever\nbar.n.v 2 ban\n");
  EXPECT_THAT(failure("set/gold", "broken.txt"), HasSubstr("broken.txt:2: expected lemma.pos"));
  EXPECT_THAT(failure("set/gold", "set/gold"), HasSubstr("a number after each word"));
  EXPECT_THAT(failure("good.txt", "good.txt"), HasSubstr("good.txt:1: expected a gold word and its votes"));
  EXPECT_THAT(failure("set/gold", "good.txt --metrics Strict-F@10"), HasSubstr("the rule swords"));
  workspace.write("set/candidates", "bright.a::smart\n");
  EXPECT_THAT(failure("set/gold", "good.txt"), HasSubstr("candidates has no line for bar.n"));
  workspace.write("set/sentences", "bright.a\t1\t3\ta brighter boy\n");
  EXPECT_THAT(failure("set/gold", "good.txt"), HasSubstr("sentences:1: the target is token 3"));
}

TEST_F(OwnSubstitutions, MatchAGeneratorsWordsByLemma) {
  REQUIRE_PUBLIC_DATA();
  REQUIRE_PYTHON();
  workspace.write("forms.py", R"(
import json, sys
for line in sys.stdin:
    words = ["Brightest", "cleverer", "cleverest", "bars", "banned"]
    print(json.dumps({"id": json.loads(line)["id"], "words": words}), flush=True)
)");
  workspace.write("e.yaml", fmt::format(R"(
grid:
  dataset: {{path: set, language: en}}
  model: {{program: {{script: forms.py, interpreter: "{}"}}}}
)",
                                        python_program()));
  EXPECT_THAT(workspace.printed("run e.yaml"), HasSubstr("its GAP is that of its own words"));
  EXPECT_THAT(workspace.query("SELECT word FROM predictions WHERE instance = 1 ORDER BY rank"),
              ElementsAre("clever", "bars", "banned"));
  EXPECT_THAT(workspace.query("SELECT word FROM predictions WHERE instance = 2 AND rank > 3"), ElementsAre("ban"));
  EXPECT_THAT(workspace.printed("explain experiment=e 2"), HasSubstr("banned*"));
}

TEST_F(OwnSubstitutions, ScoreAsListsAsTheyDoInEvaluateAndWorkInEveryKindOfTable) {
  REQUIRE_PUBLIC_DATA();
  workspace.write("e.yaml", R"(
grid:
  dataset: {path: set/sentences, language: en}
  model: [{lists: better.txt}, {lists: good.txt}]
)");
  EXPECT_THAT(workspace.printed("run e.yaml"), AllOf(HasSubstr("oot-mode"), HasSubstr("rounded to 4 decimals")));
  EXPECT_EQ(workspace.printed("export model=better.txt"), contents_of(workspace / "better.txt"));
  EXPECT_THAT(workspace.printed("breakdown model=good.txt --by pos"), testing::ContainsRegex("verb +1 +0.5000"));
  EXPECT_THAT(workspace.printed("export model=good.txt --best"), HasSubstr("bar.n.v 2 :: pub\n"));
  EXPECT_THAT(workspace.query("SELECT round(value, 4) FROM scores WHERE metric = 'GAP' ORDER BY value"),
              ElementsAre("0.3667", "0.8667"));
  EXPECT_THAT(workspace.query("SELECT min(value) FROM bounds WHERE metric = 'GAP' AND oracle = 'gold'"),
              ElementsAre("1"));
  EXPECT_THAT(workspace.printed("compare model=good.txt model=better.txt"),
              testing::ContainsRegex("0.8667 +\\+0.5000"));
  EXPECT_THAT(workspace.printed("diff model=good.txt model=better.txt"), HasSubstr("B wins 2 instances by GAP"));
  EXPECT_THAT(workspace.printed("select e.yaml --folds 3"), testing::ContainsRegex("all folds .* 0.8667"));
  EXPECT_THAT(workspace.printed("table --order best --rounding floor --metrics P@3"), HasSubstr("floored"));
  for (const std::string kind : {"k", "intervals", "bounds"})
    workspace.printed(fmt::format("plot {0} --output {0}.svg", kind));
  workspace.printed("export --bundle bundle.db");
  workspace.printed("rescore bundle.db");
}

TEST_F(OwnSubstitutions, HaveTheirCandidatesRankedByAMaskedModelButNeverProposed) {
  REQUIRE_PUBLIC_DATA();
  REQUIRE(!hub_model("google-bert/bert-base-uncased").empty(), "bert-base-uncased");
  workspace.write("set/candidates", "bright.a::smart;clever;quarrelsomeness\nbar.n::pub;ban\ne mail.N::message\n");
  workspace.write("e.yaml", R"(
candidates: 1
grid:
  dataset: {path: set/sentences, language: en}
  model: google-bert/bert-base-uncased
  context: copy
)");
  workspace.printed("run e.yaml");
  EXPECT_THAT(workspace.query("SELECT word FROM rankings WHERE instance = 1"),
              testing::UnorderedElementsAre("smart", "clever"));
  EXPECT_THAT(workspace.query("SELECT word FROM rankings WHERE instance = 2 ORDER BY rank"), ElementsAre("ban", "pub"));
  EXPECT_THAT(workspace.query("SELECT word FROM predictions WHERE rank > 1"), IsEmpty());
}

TEST(SubstitutionMetrics, AreRefusedOnOtherData) {
  const Workspace workspace;
  workspace.write("gold.tsv", "It is tiny.\ttiny\tsmall\n");
  workspace.printed("import gold.tsv --dataset gold.tsv --language en --name own");
  EXPECT_THAT(workspace.lexgrid("table --metrics GAP").errors, HasSubstr("gold.tsv has the rule tsar"));
  EXPECT_THAT(workspace.printed("table --metrics P@2"), HasSubstr("0.5000"));
}

}  // namespace
}  // namespace lexgrid::test
