#include <fmt/format.h>

#include "metrics/metric.h"
#include "tests/harness/grid_fixture.h"

namespace lexgrid::test {
namespace {

using testing::ContainsRegex;

class Reproduce : public Grid {
 protected:
  /// Two rows for the tiny BERT, and one for a model that is absent.
  void publish(double near, double far) const {
    workspace.write("paper.yaml", fmt::format(R"(
candidates: 200
grid: {{dataset: {{path: data.tsv, language: en}}, model: [./bert, ./absent], context: copy}}
metrics: Potential@200
stand_ins: {{./absent: ./roberta}}
published:
  source: A paper
  tolerance: 0.001
  metrics: Potential@200
  rows:
    Near: {{cell: {{model: ./bert}}, values: {:.4f}}}
    Far: {{cell: {{model: ./bert}}, values: {:.4f}, notes: A misprint.}}
    Absent: {{cell: {{model: ./absent}}, values: 0.5}}
)",
                                              near, far));
  }
};

TEST_F(Reproduce, GivesEachPublishedValueItsVerdict) {
  publish(0, 0);
  workspace.lexgrid("run paper.yaml");
  const double ours = floor_score(std::stod(one("SELECT value FROM scores WHERE metric = 'Potential@200'")));
  ASSERT_GT(ours, 0.01);
  publish(ours - 0.001, ours - 0.0011);

  const Finished finished = workspace.lexgrid("reproduce paper.yaml");
  EXPECT_EQ(finished.status, 1);
  EXPECT_THAT(finished.output, ContainsRegex(fmt::format("Near [^\n]* {:.4f} +\\+0.0010 +matches", ours)));
  EXPECT_THAT(finished.output, AllOf(ContainsRegex("Far [^\n]*\\+0.0011 +differs"), HasSubstr("A misprint.")));
  EXPECT_THAT(finished.output, ContainsRegex("Absent [^\n]* not run"));
  EXPECT_THAT(finished.output, HasSubstr("matches 1, differs 1, stand-in 0, not run 1"));
}

TEST_F(Reproduce, LabelsAStandInWhereverItsNumbersAppear) {
  publish(0, 0);
  const Finished finished = workspace.lexgrid("reproduce paper.yaml --stand-ins");
  ASSERT_EQ(finished.status, 0) << finished.errors;
  EXPECT_THAT(finished.output, ContainsRegex("Absent [^\n]* stand-in"));
  const std::string id =
      one("SELECT run_id FROM runs WHERE stand_ins = './roberta for ./absent' AND model = './roberta'");
  for (const std::string& command :
       std::vector<std::string>{"reproduce paper.yaml --stand-ins", "run paper.yaml --stand-ins", "table",
                                "table --bounds", "show " + id, "explain " + id + " 1", "analyze --no-models " + id}) {
    EXPECT_THAT(workspace.lexgrid(command).output, HasSubstr("./roberta for ./absent")) << command;
  }
  EXPECT_THAT(workspace.query("SELECT DISTINCT model FROM scores WHERE stand_ins IS NULL"), ElementsAre("./bert"));
}

TEST_F(Reproduce, ARowWithAStandInOfItsOwnNeverMatches) {
  publish(0, 0);
  workspace.write("paper.yaml", contents_of(workspace / "paper.yaml") +
                                    "    Own: {cell: {model: ./bert}, values: 1, stand_ins: Our tagger.}\n");
  EXPECT_THAT(workspace.lexgrid("reproduce paper.yaml").output,
              AllOf(ContainsRegex("Own [^\n]* stand-in"), HasSubstr("Our tagger.")));
}

TEST_F(Reproduce, CountsTheMetricsOnWhichARowLeads) {
  publish(0, 0);
  workspace.write("paper.yaml",
                  contents_of(workspace / "paper.yaml") +
                      "    Bound: {cell: {model: ./bert}, oracle: ranking, values: 1}\n"
                      "  leads: [{row: Bound, over: Near, metrics: 3}, {row: Near, over: Far, metrics: 0},\n"
                      "          {row: Near, over: Absent, metrics: 1}]\n");
  const std::string output = workspace.lexgrid("reproduce paper.yaml").output;
  const std::string count =
      one("SELECT count(*) FROM scores s JOIN bounds b USING (run_id, metric) "
          "WHERE oracle = 'ranking' AND metric <> 'Potential@200' AND b.value > s.value");
  EXPECT_THAT(output, HasSubstr("Metrics of 51 on which Bound leads Near: published 3, ours " + count + " (differs)"));
  EXPECT_THAT(output, AllOf(HasSubstr("published 0, ours 0 (matches)"), HasSubstr("published 1, ours not run")));
}

TEST_F(Reproduce, NamesMistakesInThePublishedValues) {
  const auto errors_for = [&](const char* row) {
    workspace.write("paper.yaml", fmt::format("include: e.yaml\npublished:\n  source: s\n  tolerance: 0\n"
                                              "  metrics: ACC@1\n  rows:\n    A: {}\n",
                                              row));
    return workspace.lexgrid("reproduce paper.yaml").errors;
  };
  EXPECT_THAT(errors_for("{cell: {model: ./bert}, values: .5}"), HasSubstr("paper.yaml:7: this describes 4 cells"));
  EXPECT_THAT(errors_for("{cell: {model: ./bert}, values: 49.5}"), HasSubstr("a number from 0 to 1"));
  EXPECT_THAT(errors_for("{cell: {model: ./bert}, values: [.1, .2]}"), HasSubstr("2 values for 1 metric"));
  EXPECT_THAT(workspace.lexgrid("reproduce e.yaml").errors, HasSubstr("has no published values"));
  EXPECT_THAT(workspace.lexgrid("run e.yaml --stand-ins").errors, HasSubstr("names no stand-ins"));
}

}  // namespace
}  // namespace lexgrid::test
