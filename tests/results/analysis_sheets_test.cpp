#include <array>
#include <map>

#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include "core/text.h"
#include "results/analysis/analysis.h"
#include "results/analysis/blind_sample.h"
#include "results/analysis/explanation.h"
#include "results/analysis/reproduction.h"
#include "results/analysis/run_diff.h"
#include "results/analysis/run_sheet.h"
#include "tests/results/listed_runs_fixture.h"

namespace lexgrid::test {
namespace {

Dataset dataset_with_gold(const std::string& target, const std::vector<GoldWord>& votes) {
  return {.instances = {{.sentence = target, .target = target}}, .gold = {Gold(votes, target)}};
}

/// Four instances and two files of lists. By ACC@1, `a` is right on the first and the third, and `b` on all but the
/// third.
class AnalysisSheets : public ListedRuns {
 protected:
  void SetUp() override {
    write_words("data", {"big\tbig\thuge", "big\tvery big\tvast\twide", "small\tsmall\tlittle", "fast\tquick"});
    write_words("a", {"big\tred\thuge", "red\tbig\tvery big", "small\ttiny\tLittle", "slow\tfast"});
    write_words("b", {"huge\tgreen", "big\tred", "red\tsmall", "quick\tfast"});
  }

  void write_words(const std::string& name, const std::array<const char*, 4>& words) const {
    workspace.write(name + ".tsv", fmt::format("A vast hall.\tvast\t{}\nA vast sea.\tvast\t{}\nA tiny room.\ttiny\t{}\n"
                                               "A swift bird.\tswift\t{}\n",
                                               words[0], words[1], words[2], words[3]));
  }

  StoredRun lists_run(const std::string& name) {
    store_lists(name);
    return run_of(name);
  }

  StoredRun pool_run() {
    store("pool", "pool: both, filter: [[single_words, lowercase]], ranker: vote, post_filter: {first: {count: 2}}",
          "pools: {both: {model: [{lists: a.tsv, name: a}, {lists: b.tsv, name: b}]}}");
    return run_of("pool");
  }
};

TEST_F(AnalysisSheets, MultiwordGoldCountsVotesWithThoseForTheTarget) {
  const Dataset dataset = dataset_with_gold("give up", {{"quit", 4}, {"leave off", 2}, {"give up", 1}});
  EXPECT_THAT(rows_in(analyze_gold(dataset, {}).at(0)), ElementsAre("multiword|42.86%|3|7"));
  EXPECT_THAT(analyze_gold({.instances = dataset.instances}, {}), IsEmpty());
}

TEST_F(AnalysisSheets, MultiwordGoldWithoutSpacesNeedsATokenizer) {
  const Dataset dataset = dataset_with_gold("然し", {{"でも", 3}, {"そうは言っても", 1}});
  const auto is_one_token = [](std::string_view word) { return word == "でも"; };
  EXPECT_THAT(rows_in(analyze_gold(dataset, is_one_token).at(0)), ElementsAre("multiword|25.00%|1|4"));
  const Sheet undecided = analyze_gold(dataset, {}).at(0);
  EXPECT_THAT(rows_in(undecided), ElementsAre("multiword|||4"));
  EXPECT_THAT(undecided.notes, ElementsAre(HasSubstr("cannot be told")));
}

TEST_F(AnalysisSheets, CountWhatEachStepRemovedAndWhatGeneratorsAgreeOn) {
  const StoredRun run = pool_run();
  const std::vector<Sheet> sheets = analyze_candidates(reader(), run, reader().dataset(run));
  ASSERT_EQ(sheets.size(), 3);
  // The post filter is given 12 of the 13 distinct words, since the target is dropped before it.
  EXPECT_THAT(rows_in(sheets[0]), ElementsAre("single_words|19|1|5.26%|0", "lowercase|18|0|0.00%|1",
                                              testing::EndsWith(", after the ranker|12|4|33.33%|0"),
                                              "selection oracle, on what the ranker got|18|7|38.89%|0"));
  EXPECT_THAT(rows_in(sheets[1]), ElementsAre("2|4|57.14%|1|20.00%|80.00%", "1|3|42.86%|4|80.00%|42.86%"));
  EXPECT_THAT(rows_in(sheets[2]), ElementsAre("1 and 2|57.14%|20.00%"));
}

TEST_F(AnalysisSheets, OneGeneratorHasNoAgreement) {
  const StoredRun run = lists_run("b");
  const std::vector<Sheet> sheets = analyze_candidates(reader(), run, reader().dataset(run));
  ASSERT_EQ(sheets.size(), 1);
  EXPECT_EQ(rows_in(sheets[0]).back(), "selection oracle, on what the ranker got|8|3|37.50%|0");
}

TEST_F(AnalysisSheets, AnExplanationFollowsAnInstanceThroughEachStep) {
  const StoredRun run = pool_run();
  std::vector<std::string> lines;
  for (const std::string& line : split_list(explain_instance(reader(), run, reader().dataset(run), 2), '\n')) {
    lines.push_back(fmt::to_string(fmt::join(split_at_spaces(line), " ")));
  }
  EXPECT_THAT(lines, testing::IsSupersetOf({"sentence A tiny room.", "gold small (2) little (1)",
                                            "candidates small* [tiny] Little", "candidates red small*",
                                            "filter lowercase: 0 of 5 removed (0.00%)", "respelt Little > little*",
                                            "votes then small* (2) [tiny] (1) little* (1) red (1)",
                                            "oracle selection: 2 of 5 removed (40.00%)"}));
}

TEST_F(AnalysisSheets, ADiffListsWinsAndLosses) {
  const StoredRun first = lists_run("a");
  const StoredRun second = lists_run("b");
  const std::vector<Sheet> sheets = diff_runs(reader(), first, second, parse_metric("ACC@1"), 15);
  ASSERT_EQ(sheets.size(), 4);
  EXPECT_THAT(rows_in(sheets[1]), testing::Contains(AllOf(HasSubstr("|lists a ["), HasSubstr("|lists b ["))));
  EXPECT_EQ(sheets[2].title, "B wins 2 instances by ACC@1");
  EXPECT_THAT(rows_in(sheets[2]), ElementsAre("2|vast|red, big (1), very big (1)|big (1), red",
                                              "4|swift|slow, fast (1)|quick (1), fast (1)"));
  EXPECT_THAT(sheets[2].rows[0].runs, ElementsAre(first.id, second.id));
  EXPECT_EQ(sheets[3].title, "B loses 1 instance by ACC@1");
  EXPECT_THAT(rows_in(sheets[3]), ElementsAre("3|tiny|small (2), Little|red, small (2)"));
  EXPECT_THAT(sheets[3].notes, ElementsAre("They tie on 1. A gold word has its votes after it."));
}

TEST_F(AnalysisSheets, ADiffKeepsTheGreatestDifferences) {
  // By MAP@2, B gains 0.25 on the second instance and 0.75 on the fourth.
  const StoredRun first = lists_run("a");
  const StoredRun second = lists_run("b");
  const Sheet wins = diff_runs(reader(), first, second, parse_metric("MAP@2"), 1).at(2);
  EXPECT_THAT(rows_in(wins), ElementsAre(testing::StartsWith("4|swift|")));
  EXPECT_THAT(wins.notes, ElementsAre("And 1 more, which --instances shows."));
}

TEST_F(AnalysisSheets, ADiffSaysWhyItComparesNoInstances) {
  const StoredRun run = lists_run("a");
  const auto last_notes = [&](const StoredRun& other) {
    const std::vector<Sheet> sheets = diff_runs(reader(), run, other, parse_metric("ACC@1"), 15);
    EXPECT_EQ(sheets.size(), 2);
    return sheets.back().notes;
  };
  StoredRun other = run;
  other.dataset_digest = "other";
  EXPECT_THAT(last_notes(other), ElementsAre("The configurations are the same.", HasSubstr("on different data")));
  other.error = "no memory";
  EXPECT_EQ(last_notes(other).back(), "A failed run has no instances to compare.");
}

TEST_F(AnalysisSheets, ARunsCaveatsGoWithEverySheet) {
  std::array runs{lists_run("a"), lists_run("b")};
  runs[1].unanswered_rows = 1;
  const std::string caveat = "B: No answer for 1 of the 4 instances, which score zero.";
  Sheet sheet;
  attribute_to(runs, sheet);
  EXPECT_THAT(sheet.notes, ElementsAre(caveat));
  EXPECT_THAT(rows_in(run_sheet(runs)), testing::Contains(caveat).Times(1));
}

TEST_F(AnalysisSheets, AReproductionJudgesEachValue) {
  const StoredRun a = lists_run("a");
  const StoredRun b = lists_run("b");
  const Reproduction table{
      .source = "A paper",
      .tolerance = 0.001,
      .metrics = parse_metrics("ACC@1,MAP@3"),
      .rows = {{.name = "Own", .run = b, .published = {0.749, 0.3761}},
               {.name = "Bound", .run = a, .oracle = "ranking", .published = {1, 0.5}, .stand_ins = {"Our tagger."}},
               {.name = "Absent", .published = {0.1, 0.2}, .rank = 3}},
      .leads = {{.row = 0, .over = 0, .metrics = 0}, {.row = 0, .over = 2, .metrics = 5}}};
  const Sheet sheet = reproduction_sheet(reader(), table, {.version = "9.9"});
  // The MAP@3 of `b` is (1 + 1 + 1/2 + 2) / 3 / 4. In their best order, the lists of `a` have 2, 2, 1 and 1 gold words.
  EXPECT_THAT(rows_in(sheet),
              ElementsAre("Own|" + b.id + "|ACC@1|0.7490|0.7500|+0.0010|matches",
                          "Own|" + b.id + "|MAP@3|0.3761|0.3750|-0.0011|differs",
                          "Bound|" + a.id + "|ACC@1|1.0000|1.0000|+0.0000|stand-in",
                          "Bound|" + a.id + "|MAP@3|0.5000|0.4999|-0.0001|stand-in", "Absent||ACC@1|0.1000|||not run",
                          "Absent||MAP@3|0.2000|||not run", "Absent||Rank|3|||"));
  EXPECT_THAT(sheet.rows[1].caveats, IsEmpty());
  EXPECT_THAT(sheet.rows[3].caveats, ElementsAre(stand_in_caveat("Our tagger."), bound_caveat("ranking")));
  EXPECT_THAT(
      sheet.notes,
      ElementsAre("Metrics of 51 on which Own leads Own: published 0, ours 0 (matches).",
                  "Metrics of 51 on which Own leads Absent: published 5, ours not run.",
                  "Of 6 values: matches 1, differs 1, stand-in 2, not run 2. Ours are floored, and match within "
                  "0.0010."));
  EXPECT_THAT(sheet.signature, testing::StartsWith("lexgrid:9.9 data:" + a.dataset_digest.substr(0, 8) + ' '));
}

TEST_F(AnalysisSheets, ABlindSamplesKeyLeadsBackToEachRunsWords) {
  const std::array runs{lists_run("a"), lists_run("b")};
  const std::array<const StoredRun*, 2> both{runs.data(), &runs[1]};
  const std::map<std::string, std::vector<std::string>> first_words{{runs[0].id, {"big", "red", "small", "slow"}},
                                                                    {runs[1].id, {"huge", "big", "red", "quick"}}};
  const BlindSample sample = draw_sample(reader(), both, {.size = 100, .words = 1});
  const auto lines = split_list(sample.sheet, '\n');
  const auto keys = split_list(sample.key, '\n');
  ASSERT_EQ(lines.size(), 9);
  ASSERT_EQ(keys.size(), 9);
  for (std::size_t i = 1; i < lines.size(); ++i) {
    const auto shown = split(lines[i], ',');
    const auto key = split(keys[i], ',');
    EXPECT_EQ(shown[0], key[0]);
    EXPECT_EQ(shown[3], key[1]);
    EXPECT_EQ(shown[4], first_words.at(std::string(key[3])).at(std::stoul(std::string(key[2])) - 1));
  }
  EXPECT_THAT(sample.sheet, testing::StartsWith(draw_sample(reader(), both, {.size = 2, .words = 1}).sheet));
}

TEST_F(AnalysisSheets, TheCommandsWriteTheFormatThatIsAskedFor) {
  const std::string a = lists_run("a").id;
  const std::string b = lists_run("b").id;
  const auto json_of = [&](const std::string& command) {
    return nlohmann::json::parse(workspace.printed(command + " --format json")).at("tables");
  };
  EXPECT_EQ(json_of("analyze --no-models " + a)[1]["rows"][0]["cells"][1]["value"], 8.33);
  EXPECT_EQ(json_of("diff " + a + ' ' + b)[3]["rows"][0]["cells"][0]["value"], 3);

  workspace.write("paper.yaml",
                  "include: b.yaml\npublished: {source: S, tolerance: 0, metrics: ACC@1, rows: {Ours: {cell: {ranker: "
                  "model_order}, values: 0.75}}}\n");
  EXPECT_EQ(workspace.printed("reproduce paper.yaml --output table.csv"), "");
  EXPECT_THAT(contents_of(workspace / "table.csv"), HasSubstr("\nOurs," + b + ",ACC@1,0.7500,0.7500,+0.0000,matches,"));
}

}  // namespace
}  // namespace lexgrid::test
