#include <fmt/format.h>

#include "tests/support/fixtures.h"
#include "tests/support/program.h"

namespace lexgrid::test {
namespace {

/// Of the three rows of `shots.tsv`, the last two have sentences of `test.tsv`.
class CausalRuns : public testing::Test {
 protected:
  void SetUp() override {
    REQUIRE_PYTHON();
    workspace.copy_model(tiny_model("llama3"), "llama");
    workspace.write("test.tsv", "A vast hall.\tvast\tbig\nThey purchase bread.\tpurchase\tbuy\n");
    write_shots("start");
  }

  void write_shots(const std::string& answer) const {
    workspace.write("shots.tsv", fmt::format("We commence now.\tcommence\tbegin\t{0}\t{0}\n"
                                             "a vast  HALL\thall\troom\nThey purchase bread.\tbread\tfood\n",
                                             answer));
  }

  Finished run(const std::string& axes, const std::string& flags = "", const std::string& features = "") const {
    workspace.write("e.yaml",
                    fmt::format("{}\ngrid:\n  dataset: {{path: test.tsv, language: en}}\n  {}\n", features, axes));
    return workspace.lexgrid("run e.yaml " + flags);
  }

  static std::string generating(const std::string& parameters) {
    return fmt::format(
        "model: ./llama\n  context: {{template: {{text: '{{target}}: {{mask}}', example_end: '; ', {}}}}}", parameters);
  }

  Workspace workspace;
};

TEST_F(CausalRuns, ExamplesAreNeverSentencesThatAreScored) {
  for (const char* flags : {"--limit 1", ""}) {
    const Finished finished = run(generating("examples: shots.tsv, shots: 1, seed: [1, 2, 3, 4]"), flags);
    ASSERT_EQ(finished.status, 0) << finished.errors;
  }
  EXPECT_THAT(workspace.query("SELECT DISTINCT prompt FROM prompts ORDER BY 1"),
              ElementsAre("commence: start, begin; purchase: ", "commence: start, begin; vast: "));
  EXPECT_THAT(run(generating("examples: shots.tsv, shots: 2")).errors,
              HasSubstr("has 1 row whose sentences are not being scored"));
  EXPECT_THAT(run(generating("examples: test.tsv"), "--dry-run").output,
              HasSubstr("take the examples from other data"));
  EXPECT_THAT(run(generating("examples: lexmturc")).errors, HasSubstr("lexmturk"));
}

TEST_F(CausalRuns, ALabelSpellsOutALineEnd) {
  ASSERT_EQ(run(R"(model: ./llama
  context: {template: {text: "{target}\n{mask}"}})")
                .status,
            0);
  EXPECT_THAT(workspace.query("SELECT context FROM runs"), ElementsAre(R"(template(text={target}\n{mask}))"));
  EXPECT_THAT(workspace.printed("table e.yaml"), HasSubstr(R"({target}\n{mask})"));
}

TEST_F(CausalRuns, AnEditedExampleMakesANewRun) {
  const std::string axes = generating("examples: shots.tsv, shots: 1");
  ASSERT_EQ(run(axes).status, 0);
  EXPECT_THAT(run(axes).errors, Not(HasSubstr("loading model")));
  write_shots("launch");
  ASSERT_EQ(run(axes).status, 0);
  EXPECT_THAT(workspace.query("SELECT prompt FROM prompts JOIN runs USING (run_id) WHERE latest AND instance = 1"),
              ElementsAre("commence: launch, begin; vast: "));
}

TEST_F(CausalRuns, AShorterListIsReadFromALongerPassButNotTheReverse) {
  const auto loads = [&](int candidates) {
    const Finished finished = run(generating("window: 1"), fmt::format("--set candidates={}", candidates));
    EXPECT_EQ(finished.status, 0) << finished.errors;
    return finished.errors.find("loading model") != std::string::npos;
  };
  EXPECT_TRUE(loads(30));
  EXPECT_FALSE(loads(10));
  EXPECT_TRUE(loads(60));
  EXPECT_THAT(workspace.query("SELECT max(rank) FROM predictions GROUP BY run_id ORDER BY 1"),
              ElementsAre("10", "30", "60"));
}

TEST_F(CausalRuns, AModelOfTheWrongKindIsRefusedInThePlan) {
  for (const char* context :
       {"copy", "{template: {text: '{before}{mask}{after}'}}", "{template: {text: 'a{pair}{mask}'}}"}) {
    EXPECT_THAT(run(fmt::format("model: ./llama\n  context: {}", context), "--dry-run").output,
                HasSubstr("./llama is a causal model, so its context must be one text that ends at the slot"));
  }
  workspace.copy_model(tiny_model("bert"), "bert");
  EXPECT_THAT(run("model: ./bert\n  ranker: {weighted: {weights: {mine: 1}}}", "--dry-run",
                  "features: {mine: {likelihood: {model: ./bert, text: '{mask}'}}}")
                  .output,
              HasSubstr("./bert is a masked model, but this takes a causal model, of the types llama, mistral"));
}

TEST_F(CausalRuns, TheFeatureGivesTheGeneratorsOwnScoresFromOneLoad) {
  const Finished finished = run(
      generating("examples: shots.tsv, shots: 1") + "\n  ranker: {weighted: {weights: {mine: 1, score: 0}, top: 8}}",
      "",
      "features: {mine: {likelihood: {model: ./llama, text: '{target}: {mask}', example_end: '; ', "
      "examples: shots.tsv, shots: 1, add: answer_end}}}");
  ASSERT_EQ(finished.status, 0) << finished.errors;
  EXPECT_EQ(finished.errors.find("loading model"), finished.errors.rfind("loading model"));
  EXPECT_THAT(workspace.query("SELECT count(*), max(abs(a.value - b.value)) < 1e-5 FROM features a JOIN features b "
                              "USING (instance, word) WHERE a.feature = 'mine' AND b.feature = 'score'"),
              ElementsAre("16|1"));
}

}  // namespace
}  // namespace lexgrid::test
