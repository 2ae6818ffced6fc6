#include "core/error.h"
#include "core/text.h"
#include "core/text_file.h"
#include "metrics/metric.h"
#include "tests/support/fixtures.h"
#include "tests/support/program.h"

namespace lexgrid::test {
namespace {

/// The `NAME = VALUE` lines of a report.
std::map<std::string, std::string> values_in(const std::string& report) {
  std::map<std::string, std::string> values;
  for (const std::string_view line : split(report, '\n')) {
    if (const auto sides = split(line, '='); sides.size() == 2) values[std::string(trim(sides[0]))] = trim(sides[1]);
  }
  return values;
}

std::map<std::string, std::string> score_submission(const std::string& language, const std::string& name) {
  const fs::path file = public_data() / fmt::format("predictions/tsar2022_test_{}_{}.tsv", language, name);
  const Finished finished = Workspace().lexgrid(fmt::format(
      "evaluate --gold_file tsar2022-{}-test --metrics all --predictions_file {}", language, shell_word(file)));
  EXPECT_EQ(finished.status, 0) << finished.errors;
  return values_in(finished.output);
}

TEST(Evaluate, GivesEveryLeaderboardColumnDigitForDigit) {
  REQUIRE_PUBLIC_DATA();
  std::size_t compared = 0;
  for (const std::string language : {"en", "es", "pt"}) {
    const std::string leaderboard =
        read_text(public_data() / fmt::format("tsar2022/TSAR2022_test_results_extended_{}.csv", language));
    const auto lines = split(trim(leaderboard), '\n');
    const auto columns = split(lines.front(), ',');
    for (const std::string_view line : std::span(lines).subspan(1)) {
      const auto cells = split(line, ',');
      // UniHD's file 3 is its run 2.
      const std::string name =
          cells[0] == "UniHD" && cells[2] == "2" ? "UniHD_3" : fmt::format("{}_{}", cells[0], cells[2]);
      if (!fs::exists(public_data() / fmt::format("predictions/tsar2022_test_{}_{}.tsv", language, name))) continue;
      const auto ours = score_submission(language, name);
      for (std::size_t i = 3; i < columns.size(); ++i, ++compared) {
        EXPECT_EQ(ours.at(parse_metric(columns[i]).name), cells[i]) << language << ' ' << name << ' ' << columns[i];
      }
    }
  }
  EXPECT_EQ(compared, 12 * 51);
}

TEST(Evaluate, GivesUniHdsPublishedSpanishAndPortugueseScores) {
  REQUIRE_PUBLIC_DATA();
  const auto headline = [](const std::string& language, const std::string& name) {
    const auto values = score_submission(language, name);
    return fmt::format("{} {} {}", values.at("ACC@1"), values.at("MAP@3"), values.at("Potential@3"));
  };
  EXPECT_EQ(headline("es", "UniHD_1"), "0.5706 0.3526 0.6902");
  EXPECT_EQ(headline("es", "UniHD_3"), "0.6521 0.4281 0.8206");
  EXPECT_EQ(headline("pt", "UniHD_1"), "0.6363 0.4105 0.786");
  EXPECT_EQ(headline("pt", "UniHD_3"), "0.77 0.5014 0.9171");
}

TEST(Evaluate, WritesTheOrganisersReportByteForByte) {
  const fs::path official = public_data() / "../reference/official-report.txt";
  REQUIRE(fs::exists(official), "a report by the organisers' script");
  const Workspace workspace;
  for (const char* folder : {"tsar2022", "predictions"})
    fs::create_directory_symlink(public_data() / folder, workspace / folder);
  workspace.lexgrid(
      "evaluate --gold_file tsar2022/tsar2022_en_test_gold.tsv --output_file official-report.txt "
      "--predictions_file predictions/tsar2022_test_en_UniHD_1.tsv");
  EXPECT_EQ(contents_of(workspace / "official-report.txt"), contents_of(official));
}

class EvaluateOwnFiles : public testing::Test {
 protected:
  Finished evaluate(const std::string& predictions, const std::string& flags = "") const {
    workspace.write("gold.tsv", "A vast hall.\tvast\tbig\nA tiny cat.\ttiny\tsmall\n");
    workspace.write("mine.tsv", predictions);
    return workspace.lexgrid("evaluate --gold_file gold.tsv --predictions_file mine.tsv --metrics ACC@1 " + flags);
  }

  Workspace workspace;
  const std::string both = "A vast hall.\tvast\tbig\nA tiny cat.\ttiny\tsmall\n";
};

TEST_F(EvaluateOwnFiles, AMissingRowIsAnErrorOrAZero) {
  const Finished refused = evaluate("A vast hall.\tvast\tbig\n");
  EXPECT_EQ(refused.status, 1);
  EXPECT_THAT(refused.errors, AllOf(HasSubstr("gold.tsv:2: 'tiny'"), HasSubstr("--missing-as-zero")));
  EXPECT_THAT(refused.output, IsEmpty());
  EXPECT_EQ(values_in(evaluate("A vast hall.\tvast\tbig\n", "--missing-as-zero").output).at("ACC@1"), "0.5");
}

TEST_F(EvaluateOwnFiles, AnUnknownRowIsAnErrorOrIgnored) {
  const std::string predictions = both + "An old dog.\told\taged\n";
  EXPECT_THAT(evaluate(predictions).errors, AllOf(HasSubstr("mine.tsv:3: 'old'"), HasSubstr("--ignore-unknown")));
  EXPECT_EQ(values_in(evaluate(predictions, "--ignore-unknown").output).at("ACC@1"), "1.0");
}

TEST_F(EvaluateOwnFiles, TheLaterOfARepeatedRowCounts) {
  const Finished finished = evaluate(both + "A vast hall.\tvast\twrong\n");
  EXPECT_THAT(finished.errors, HasSubstr("mine.tsv:3: repeats"));
  EXPECT_EQ(values_in(finished.output).at("ACC@1"), "0.5");
}

TEST_F(EvaluateOwnFiles, AnEmptyCellIsAWrongWordAsForTheOrganisers) {
  const Finished finished = evaluate("A vast hall.\tvast\t\tbig\nA tiny cat.\ttiny\tsmall\t\t\n");
  EXPECT_EQ(finished.errors, "warning: mine.tsv:1: an empty cell between predictions counts as a wrong word\n");
  EXPECT_EQ(values_in(finished.output).at("ACC@1"), "0.5");
}

TEST_F(EvaluateOwnFiles, RowsForOneWordAtTwoOffsetsPairByOffsetOrInOrder) {
  workspace.write("twice.tsv", "sentence\ttarget\toffset\na bow a bow\tbow\t2\tknot\na bow a bow\tbow\t8\tarc\n");
  for (const char* predictions : {"a bow a bow\tbow\tknot\na bow a bow\tbow\tarc\n",
                                  "sentence\ttarget\toffset\na bow a bow\tbow\t8\tarc\na bow a bow\tbow\t2\tknot\n"}) {
    workspace.write("mine.tsv", predictions);
    EXPECT_EQ(
        values_in(
            workspace.lexgrid("evaluate --gold_file twice.tsv --predictions_file mine.tsv --metrics ACC@1").output)
            .at("ACC@1"),
        "1.0");
  }
}

TEST_F(EvaluateOwnFiles, FailuresNameTheirCause) {
  EXPECT_THAT(evaluate("").errors, HasSubstr("mine.tsv is empty"));
  EXPECT_THAT(evaluate("A vast hall.\tvast\t1\tbig\nA tiny cat.\ttiny\t1\tsmall\n").errors, HasSubstr("is a number"));
  EXPECT_THAT(evaluate(both, "--output_file ./gold.tsv").errors, HasSubstr("would overwrite gold.tsv"));
  EXPECT_THAT(evaluate(both, "--verbos").errors, HasSubstr("did you mean '--verbose'?"));
  for (const char* full_disk : {"--output_file /dev/full", "> /dev/full"}) {
    const Finished finished = evaluate(both, full_disk);
    EXPECT_EQ(finished.status, 1);
    EXPECT_THAT(finished.errors, HasSubstr("No space left on device"));
  }
}

}  // namespace
}  // namespace lexgrid::test
