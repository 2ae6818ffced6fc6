#include <fmt/format.h>

#include "tests/harness/grid_fixture.h"

namespace lexgrid::test {
namespace {

using testing::ContainsRegex;

/// One run of a pool, whose figures the tests count again in SQL.
class Analysis : public Grid {
 protected:
  void SetUp() override {
    Grid::SetUp();
    if (IsSkipped()) return;
    workspace.copy_model(tiny_model("pegasus"), "pegasus");
    workspace.write("e.yaml", R"(
candidates: 100
pools:
  three: {model: ./bert, context: [copy, {query_expansion: {vectors: ./bert}}, {paraphrase: {model: ./pegasus}}]}
grid:
  dataset: {path: data.tsv, language: en}
  pool: three
  ranker: vote
  post_filter: {first: {count: 7}}
)");
    run();
    id = one("SELECT run_id FROM runs");
  }

  std::string id;
};

TEST_F(Analysis, CountsWhatWasRemovedAndAgreedOn) {
  const std::string output = workspace.lexgrid("analyze --no-models " + id).output;
  const std::string words =
      "SELECT instance, word, count(*) AS votes, word = target AS is_target, "
      "word IN (SELECT value ->> 0 FROM json_each(gold)) AS is_right "
      "FROM candidates JOIN instances USING (instance) "
      "WHERE whole_word AND word NOT GLOB '*[^a-z]*' GROUP BY instance, word";
  const auto count = [&](const char* figure) { return one(fmt::format("SELECT {} FROM ({})", figure, words)); };
  EXPECT_THAT(output, ContainsRegex(fmt::format("whole_words +9000 +{} ", count("9000 - sum(votes)"))));
  EXPECT_THAT(output, ContainsRegex(fmt::format("selection oracle[a-z, ]+{} +{} ", count("sum(votes)"),
                                                count("sum(votes * NOT is_right)"))));
  EXPECT_THAT(output, ContainsRegex(fmt::format("\n3 +{} +[0-9.]+% +{} ", count("sum(votes = 3 AND is_right)"),
                                                count("sum(votes = 3 AND NOT is_right AND NOT is_target)"))));
  EXPECT_THAT(output, HasSubstr("first, after the ranker"));
  EXPECT_EQ(one("SELECT max(rank) FROM predictions"), "7");
}

TEST_F(Analysis, ExplainsAnInstanceWithItsExactPrompts) {
  const std::string output = workspace.lexgrid("explain " + id + " 18").output;
  const auto prompts = workspace.query("SELECT prompt FROM prompts WHERE instance = 18");
  ASSERT_EQ(prompts.size(), 3);
  for (const std::string& prompt : prompts) EXPECT_THAT(output, HasSubstr(prompt));
  EXPECT_THAT(output, ContainsRegex("predictions +" + one("SELECT word FROM predictions WHERE instance = 18")));
  EXPECT_THAT(output, AllOf(HasSubstr("votes then"), HasSubstr("post filter"), HasSubstr("selection: ")));
  EXPECT_EQ(workspace.lexgrid("explain " + id + " Prohibited").output, output);
  EXPECT_THAT(workspace.lexgrid("explain " + id + " 31").errors, HasSubstr("neither a number from 1 to 30"));
}

TEST_F(Grid, AnalyzeGivesCentalsSharesOfMultiwordGold) {
  REQUIRE_PUBLIC_DATA();
  run("--set 'dataset=[tsar2022-en-test, tsar2022-es-test, tsar2022-pt-test]' "
      "--set model=./bert --set context=none --set ranker=vote");
  for (const auto& [language, share] : {std::pair{"en", "3.35%"}, {"es", "6.27%"}, {"pt", "2.97%"}}) {
    const std::string id = one(fmt::format("SELECT run_id FROM runs WHERE language = '{}'", language));
    EXPECT_THAT(workspace.lexgrid("analyze --no-models " + id).output,
                ContainsRegex(fmt::format("multiword +{}", share)));
  }
}

}  // namespace
}  // namespace lexgrid::test
