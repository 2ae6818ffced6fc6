#include <fmt/format.h>

#include "core/text.h"
#include "tests/support/fixtures.h"
#include "tests/support/program.h"

namespace lexgrid::test {
namespace {

/// The generator puts a short word first, and the gold is always the long one.
class FitWeights : public testing::Test {
 protected:
  void SetUp() override {
    REQUIRE_PYTHON();
    std::string gold;
    std::string lists;
    for (const char* target : {"vast", "tiny", "grim", "lax", "wan", "apt", "coy", "dour"}) {
      gold += fmt::format("It is {0}.\t{0}\tlongest\n", target);
      lists += fmt::format("It is {0}.\t{0}\tab\tlongest\tabcd\n", target);
    }
    workspace.write("gold.tsv", gold);
    workspace.write("lists.tsv", lists);
  }

  Finished fit(const std::string& link, const std::string& flags = "") const {
    workspace.write("e.yaml",
                    fmt::format("grid: {{dataset: sample, model: {{lists: lists.tsv}}, ranker: [[{}]]}}", link));
    return workspace.lexgrid("e.yaml --on '{dataset: {path: gold.tsv, language: en}}' " + flags,
                             shell_word(python_program()) + ' ' + shell_word(source_folder() / "tools/fit_weights.py"));
  }

  Workspace workspace;
};

constexpr const char* by_place = "{weighted: {standardize: false, weights: {place: 1}}}";

TEST_F(FitWeights, PrintsAChainThatRanksTheGoldFirst) {
  const Finished fitted = fit("{weighted: {standardize: false, weights: {'spelling: letters': -1, place: -1}}}");
  ASSERT_EQ(fitted.status, 0) << fitted.errors;
  EXPECT_THAT(fitted.errors, HasSubstr("link 1: ACC@1 1.0000 in five folds of 8 instances"));

  std::string experiment = "grid:\n  dataset: {path: gold.tsv, language: en}\n  model: {lists: lists.tsv}\n";
  for (const std::string_view line : split(fitted.output, '\n')) experiment += fmt::format("  {}\n", line);
  workspace.write("fitted.yaml", experiment);
  workspace.printed("run fitted.yaml");
  EXPECT_EQ(std::stod(workspace.query("SELECT value FROM scores WHERE metric = 'ACC@1'").at(0)), 1);
}

TEST_F(FitWeights, HandsOtherOptionsToTheRun) {
  EXPECT_THAT(fit(by_place, "--limit 6").errors, HasSubstr("in five folds of 6 instances"));
}

TEST_F(FitWeights, NeverFallsBackOnTheExperimentsOwnDataset) {
  EXPECT_THAT(fit(by_place, "'{candidates: 5}'").errors, HasSubstr("must name its dataset"));
}

TEST_F(FitWeights, RefusesALinkThatWouldStandardiseItsFeatures) {
  EXPECT_THAT(fit("{weighted: {weights: {place: 1}}}").errors, HasSubstr("link 1 needs 'standardize: false'"));
}

}  // namespace
}  // namespace lexgrid::test
