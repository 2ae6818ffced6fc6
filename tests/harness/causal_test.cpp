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
              HasSubstr("has 1 usable row, and 'shots' asks for 2"));
  EXPECT_THAT(run(generating("examples: test.tsv"), "--dry-run").output,
              HasSubstr("take the examples from other data"));
  EXPECT_THAT(run(generating("examples: lexmturc")).errors, HasSubstr("lexmturk"));
}

TEST_F(CausalRuns, SettingsForExamplesNeedExamples) {
  EXPECT_THAT(run(generating("seed: 2"), "--dry-run").output, HasSubstr("has no effect without 'examples'"));
}

TEST_F(CausalRuns, NoSettingIsChosenWithTestRowsForExamples) {
  workspace.write("dev.tsv", "A tiny room.\ttiny\tsmall\n");
  const std::string axes = generating("examples: shots.tsv, shots: 1, window: [1, 2]");
  const std::string select = "select --experiment e --dev dev.tsv";
  ASSERT_EQ(run(axes).status, 0);
  ASSERT_EQ(run(axes, "--set 'dataset={path: dev.tsv, language: en}'").status, 0);
  EXPECT_THAT(workspace.lexgrid(select).errors,
              HasSubstr("2 rows of the test data, or could show them as worked examples"));
  ASSERT_EQ(run(axes, "--set 'dataset={path: [dev.tsv, test.tsv], language: en}'").status, 0);
  EXPECT_THAT(workspace.printed(select), HasSubstr("test.tsv"));
  EXPECT_THAT(
      workspace.query("SELECT DISTINCT substr(prompt, 1, 9) FROM prompts JOIN runs USING (run_id) WHERE latest"),
      ElementsAre("commence:"));
}

TEST_F(CausalRuns, AFeaturesSeedIsSweptAndAveraged) {
  const Finished finished =
      run("model: ./llama\n  context: {template: {text: '{before}{mask}'}}\n  ranker: [model_order, {weighted: "
          "{weights: {mine: 1}, top: 2}}]",
          "",
          "features: {mine: {likelihood: {model: ./llama, text: '{target}: {mask}', examples: sample, seed: [1, 2], "
          "shots: [1, 2]}}}");
  ASSERT_EQ(finished.status, 0) << finished.errors;
  const auto rankers = workspace.query("SELECT ranker FROM runs WHERE latest ORDER BY 1");
  ASSERT_EQ(rankers.size(), 5);
  EXPECT_EQ(rankers[2], "weighted(weights={mine=1},top=2,feature={mine={shots=1,seed=2}})");
  EXPECT_THAT(workspace.query("SELECT count(DISTINCT value) FROM features"), ElementsAre("16"));
  const std::string table = workspace.printed("table e.yaml --mean-over-seeds");
  EXPECT_THAT(table,
              AllOf(HasSubstr("mean over 2 seeds"), HasSubstr("feature={mine={shots=2}}"), Not(HasSubstr("seed="))));
}

TEST_F(CausalRuns, TheFeatureScoresTheTextAfterTheSlotAndNeverCutsAPrompt) {
  const std::string axes =
      "model: ./llama\n  context: {template: {text: '{before}{mask}'}}\n  ranker: {weighted: {weights: {a: 1, b: 1}, "
      "top: 2}}";
  const auto features = [](const std::string& other) {
    return fmt::format(
        "features:\n  a: {{likelihood: {{model: ./llama, text: &text '{{before}}{{mask}}{{after}}'}}}}\n  b: "
        "{{likelihood: {{model: ./llama, text: *text, {}}}}}",
        other);
  };
  ASSERT_EQ(run(axes, "", features("add: nothing")).status, 0);
  EXPECT_THAT(workspace.query("SELECT sum(a.value < b.value - 1) FROM features a JOIN features b USING (instance, "
                              "word) WHERE a.feature = 'a' AND b.feature = 'b'"),
              ElementsAre("4"));
  EXPECT_THAT(run(axes, "", features("examples: sample, shots: 30")).output, HasSubstr("is too long for the model"));
}

TEST_F(CausalRuns, EachDatasetIsParaphrasedInItsOwnLanguage) {
  workspace.copy_model(tiny_model("nllb"), "nllb");
  workspace.copy_model(tiny_model("bert"), "bert");
  const auto spanish_prompts = [&](const std::string& languages) {
    workspace.write("p.yaml",
                    fmt::format("grid:\n  dataset: [{}{{path: test.tsv, language: es, name: es}}]\n  model: ./bert\n"
                                "  context: {{paraphrase: {{model: ./nllb, max_tokens: 8}}}}\n",
                                languages));
    fs::remove(workspace / "lexgrid.db");
    EXPECT_EQ(workspace.lexgrid("run p.yaml", fmt::format("LEXGRID_CACHE=cache-{}", languages.size())).status, 0);
    return workspace.query(
        "SELECT prompt FROM prompts JOIN runs USING (run_id) WHERE language = 'es' ORDER BY instance");
  };
  const auto alone = spanish_prompts("");
  EXPECT_EQ(spanish_prompts("{path: test.tsv, language: en}, "), alone);
  EXPECT_NE(
      workspace.query("SELECT prompt FROM prompts JOIN runs USING (run_id) WHERE language = 'en' ORDER BY instance"),
      alone);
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
    const Finished finished =
        run(generating("examples: shots.tsv, shots: 1"), fmt::format("--set candidates={}", candidates));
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
