#include <nlohmann/json.hpp>

#include "core/error.h"
#include "core/io/text_file.h"
#include "core/text.h"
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

/// The ten official scores of a file by `evaluate`, by `import` and as lists in a grid, each as one line.
std::array<std::string, 3> scores_three_ways(const std::string& dataset, const fs::path& file) {
  const Workspace workspace;
  fs::copy_file(file, workspace / "words.tsv");
  workspace.write("e.yaml", fmt::format("grid: {{dataset: {}, model: {{lists: words.tsv}}}}", dataset));
  workspace.printed("run e.yaml");
  workspace.printed(fmt::format("import words.tsv --dataset {} --name theirs", dataset));
  const auto report = values_in(workspace.printed(
      fmt::format("evaluate --gold_file {} --predictions_file words.tsv --metrics official", dataset)));
  std::array<std::string, 3> lines;
  for (const std::size_t way : {1, 2}) {
    const auto table = nlohmann::json::parse(workspace.printed(
        fmt::format("table --experiment {} --rows run --format json", way == 1 ? "imported" : "e")))["tables"][0];
    for (std::size_t column = 1; column <= 10; ++column) {
      lines.at(way) += table["rows"][0]["cells"][column].value("text", "") + ' ';
      if (way == 1) lines[0] += fmt::format("{:.4f} ", std::stod(report.at(official_metrics().at(column - 1).name)));
    }
  }
  return lines;
}

TEST(Evaluate, AgreesWithImportAndWithListsOnEverySubmission) {
  REQUIRE_PUBLIC_DATA();
  std::size_t files = 0;
  for (const fs::path& file : fs::directory_iterator(public_data() / "predictions")) {
    const std::string name = file.filename();
    const std::string language = name.substr(name.starts_with("tsar2022_test_") ? 14 : 0, 2);
    const auto scores = scores_three_ways(fmt::format("tsar2022-{}-test", language), file);
    EXPECT_THAT(scores, testing::Each(scores[0])) << name;
    ++files;
  }
  EXPECT_GE(files, 22);
}

// The values are those of the organisers' notebook.
TEST(Evaluate, ScoresMlspsDatasetsByItsOwnRuleEverywhere) {
  REQUIRE_PUBLIC_DATA();
  const fs::path output = public_data() / "mlsp2024/outputs/mlsp2024_en_trial_pred_vfinal.tsv";
  EXPECT_THAT(scores_three_ways("mlsp2024-en-trial", output),
              testing::Each("0.8333 0.5981 0.3972 0.2255 0.8666 0.9000 0.9333 0.6666 0.7333 0.7333 "));
  const auto top_score = [&](const std::string& flags) {
    return values_in(Workspace().printed(fmt::format("evaluate --gold_file {} --predictions_file {} {}",
                                                     shell_word(public_entry("mlsp2024-en-trial")), shell_word(output),
                                                     "--metrics Accuracy@1@top1 " + flags)))
        .at("Accuracy@1@top1");
  };
  EXPECT_EQ(top_score(""), "0.6666");
  EXPECT_EQ(top_score("--scoring tsar"), "0.7666");
}

// The values are those of TSAR's script and of MLSP's notebook.
TEST(Evaluate, GivesTheOfficialScorersValuesForModelOutputsAndMlsp) {
  REQUIRE_PUBLIC_DATA();
  const std::vector<std::array<std::string, 3>> references{
      {"tsar2022-en-test", "predictions/en_gpt4o.tsv",
       "0.9195 0.7193 0.5535 0.3515 0.9865 0.9946 0.9946 0.5630 0.6997 0.7560 "},
      {"tsar2022-es-test", "predictions/es_gpt4o.tsv",
       "0.8396 0.6180 0.4686 0.2826 0.9592 0.9755 0.9864 0.5108 0.6711 0.7527 "},
      {"tsar2022-pt-test", "predictions/pt_gpt4o.tsv",
       "0.8850 0.5886 0.4448 0.2696 0.9786 0.9893 0.9973 0.5347 0.6684 0.7326 "},
      {"tsar2022-en-test", "predictions/en_gemma2_2b.tsv",
       "0.7479 0.5522 0.4099 0.2415 0.9142 0.9597 0.9785 0.3941 0.5522 0.6461 "},
      {"tsar2022-es-test", "predictions/es_gemma2_2b.tsv",
       "0.4918 0.3164 0.2341 0.1340 0.7445 0.8206 0.8559 0.2500 0.3586 0.4184 "},
      {"tsar2022-pt-test", "predictions/pt_gemma2_2b.tsv",
       "0.4786 0.3177 0.2281 0.1318 0.7780 0.8262 0.8770 0.2486 0.3636 0.4438 "},
      {"mlsp2024-en-trial", "mlsp2024/outputs/mlsp2024_en_trial_pred_vfinal.tsv",
       "0.8333 0.5981 0.3972 0.2255 0.8666 0.9000 0.9333 0.6666 0.7333 0.7333 "},
      {"mlsp2024-en-trial", "mlsp2024/outputs/mlsp2024_en_trial_pred_vfinal_rank_ensemble.tsv",
       "0.6333 0.5537 0.3705 0.2122 0.8666 0.9000 0.9333 0.4666 0.6666 0.7333 "},
  };
  for (const auto& [dataset, file, values] : references)
    EXPECT_THAT(scores_three_ways(dataset, public_data() / file), testing::Each(values)) << file;
}

// MLSP's notebook gives these values once the targets are trimmed, as they are here. With the spaces that they end in,
// it takes the target for a correct answer.
TEST(Evaluate, GivesMlspsValuesForTheSpanishGoldInByteOrder) {
  const char* file = "mlsp2024/outputs/es_trial_alphabetical.tsv";
  REQUIRE_PREPARED(file);
  EXPECT_THAT(scores_three_ways("mlsp2024-es-trial", public_data() / file),
              testing::Each("1.0000 0.9888 0.9733 0.8033 1.0000 1.0000 1.0000 0.1000 0.2000 0.4000 "));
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

TEST_F(EvaluateOwnFiles, RowsPairUpDespiteTheirCaseAndSpacing) {
  const Finished finished = evaluate("a vast hall .\tvast\tbig\nA TINY CAT.\tTINY\tsmall\n");
  EXPECT_EQ(values_in(finished.output).at("ACC@1"), "1.0");
  EXPECT_THAT(finished.errors, HasSubstr("mine.tsv:1: paired with line 1 of the gold"));
}

TEST_F(EvaluateOwnFiles, EachFileHasItsOwnEncodingAndColumns) {
  workspace.write("gold.tsv", "It is simple.\tsimple\tna\xEFve\n");
  workspace.write("mine.tsv", "It is simple.\tsimple\tplain\tnaïve\n");
  const std::string command = "evaluate --gold_file gold.tsv --predictions_file mine.tsv --metrics ACC@1 ";
  EXPECT_THAT(workspace.lexgrid(command).errors, AllOf(HasSubstr("gold.tsv:1:"), HasSubstr("--gold-encoding")));
  EXPECT_EQ(
      values_in(workspace.printed(command + "--gold-encoding windows-1252 --predictions-columns words=4")).at("ACC@1"),
      "1.0");
}

TEST_F(EvaluateOwnFiles, RankedGoldIsRecognised) {
  workspace.write("gold.tsv", "A vast hall .\tvast\t1\t1:big\t2:huge\nA tiny cat .\ttiny\t1\t1:wee\t2:small\n");
  workspace.write("mine.tsv", "A vast hall .\tvast\tbig\nA tiny cat .\ttiny\tsmall\n");
  const auto values =
      values_in(workspace.printed("evaluate --gold_file gold.tsv --predictions_file mine.tsv --metrics official"));
  EXPECT_EQ(values.at("ACC@1"), "1.0");
  EXPECT_EQ(values.at("Accuracy@1@top1"), "0.5");
}

TEST_F(EvaluateOwnFiles, FailuresNameTheirCause) {
  EXPECT_THAT(evaluate("").errors, HasSubstr("mine.tsv is empty"));
  EXPECT_THAT(evaluate("A vast hall.\tvast\tbig\t1\nA tiny cat.\ttiny\tsmall\t1\n").errors, HasSubstr("is a number"));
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
