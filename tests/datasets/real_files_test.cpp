#include <gtest/gtest.h>

#include "core/io/rows/rows.h"
#include "datasets/dataset.h"
#include "tests/support/helpers.h"
#include "tests/support/program.h"

namespace lexgrid::test {
namespace {

Dataset parsed(std::string_view text) {
  Reporter quiet;
  return parse_dataset(text, "d", {"es"}, quiet);
}

TEST(JsonLines, GiveWhatColumnsGive) {
  const std::string digest =
      parsed("sentence\ttarget\toffset\tgold\nSí, \"sí\" o sí.\tsí\t11\tya\tya\tbueno\n").digest();
  for (
      const char* text :
      {R"({"sentence": "Sí, \"sí\" o sí.", "target": "sí", "offset": 11, "gold": ["ya", "ya", "bueno"]})",
       R"( {"id": 7, "Text": "S\u00ed, \"sí\"\no sí.", "complex_word": "sí ", "offset": "11", "substitutes": {"ya": 2, "bueno": 1}})"
       "\n\n"}) {
    EXPECT_EQ(parsed(text).digest(), digest) << text;
  }
}

TEST(JsonLines, NameTheLineAndTheCause) {
  const std::string start = R"({"sentence": "Es vasto.", "target": "vasto")";
  for (const auto& [rest, cause] :
       std::map<std::string, std::string>{{"", "one whole object"},
                                          {R"(, "gold": "a", "forms": ["b"]})", "would be ignored"},
                                          {R"(, "gold": [["a", 2]]})", "expected text"},
                                          {R"(, "gold": {"a": -1}})", "whole number"},
                                          {R"(, "gold": [], "labels": []})", "could hold the same"},
                                          {R"(, "answers2": ["a"]})", "would be ignored"},
                                          {R"(, "target": "Es"})", "is repeated"},
                                          {", \"a\": " + std::string(100, '['), "deeper than"}}) {
    EXPECT_THAT(error_of([&] { parsed(fmt::format("{0}}}\n{0}{1}", start, rest)); }),
                AllOf(HasSubstr("d:2"), HasSubstr(cause)));
  }
}

TEST(DecomposedAccents, GiveTheRunThatComposedOnesGive) {
  const Workspace workspace;
  workspace.write("nfc.tsv", "sentence\ttarget\toffset\tsubstitute\nÉl es ágil, muy ágil.\tágil\t16\trápido\n");
  workspace.write(
      "nfd.tsv",
      "sentence\ttarget\toffset\tsubstitute\nE\u0301l es a\u0301gil, muy a\u0301gil.\ta\u0301gil\t18\tra\u0301pido\n");
  workspace.write("e.yaml", "grid: {dataset: {path: [nfc.tsv, nfd.tsv], language: es}, model: {lists: nfc.tsv}}\n");
  ASSERT_EQ(workspace.lexgrid("run e.yaml").status, 0);
  EXPECT_THAT(workspace.query("SELECT count(*), count(DISTINCT run_id), min(value) FROM scores WHERE metric = 'ACC@1'"),
              ElementsAre("2|1|1"));
  ASSERT_EQ(workspace.lexgrid("import nfc.tsv --dataset nfd.tsv --language es --name mine").status, 0);
  EXPECT_THAT(workspace.query("SELECT count(DISTINCT dataset_digest) FROM runs"), ElementsAre("1"));
}

TEST(NearMisses, ScoreAsTheOrganisersDoWithAWarning) {
  const Workspace workspace;
  workspace.write("gold.tsv", "Es ágil.\tágil\trápido\n");
  for (const auto& [word, cause] : std::map<std::string, std::string>{{"Rápido", "only in case"},
                                                                      {"rápido.", "only in the signs around it"},
                                                                      {"ｒápido", "only in its Unicode form"},
                                                                      {"ra\u0301pido", "only in its Unicode form"}}) {
    workspace.write("mine.tsv", "Es ágil.\tágil\t" + word);
    const Finished finished = workspace.lexgrid("evaluate --gold_file gold.tsv --predictions_file mine.tsv");
    EXPECT_THAT(finished.output, HasSubstr("Precision@1 = 0.0"));
    EXPECT_THAT(finished.errors, AllOf(HasSubstr("mine.tsv:1"), HasSubstr(cause)));
  }
}

TEST(Limits, RefuseAHugeFileWithLittleMemory) {
  const Workspace workspace;
  fs::resize_file(workspace.write("line.tsv", "A vast hall.\tvast\tbig\n"), 500'000'000);
  fs::resize_file(workspace.write("file.tsv", ""), 5'000'000'000);
  std::string rows;
  for (std::size_t row = 0; row <= max_rows; ++row) rows += "a\ta\n";
  workspace.write("rows.tsv", rows);
  for (const auto& [file, cause] : std::map<std::string, std::string>{{"line.tsv", "line.tsv:2: the line is longer"},
                                                                      {"file.tsv", "512 MiB"},
                                                                      {"rows.tsv", "more rows than the limit"}}) {
    EXPECT_THAT(
        workspace.lexgrid(fmt::format("evaluate --gold_file {0} --predictions_file {0}", file), "ulimit -d 100000 &&")
            .errors,
        HasSubstr(cause));
  }
}

/// Six rows, each of which `row` gives from its sentence and target.
std::string six_rows(const std::string& row) {
  std::string text;
  for (int i = 0; i < 6; ++i) text += fmt::format(fmt::runtime(row), fmt::format("Hall {} is vast.", i), "vast") + '\n';
  return text;
}

Finished evaluated(const std::string& gold, const std::string& predictions) {
  const Workspace workspace;
  workspace.write("gold", gold);
  workspace.write("mine", predictions);
  return workspace.lexgrid("evaluate --gold_file gold --predictions_file mine");
}

TEST(OtherLayouts, OfGoldAreRefusedAndNotScored) {
  const std::string json = R"({{"sentence": "{}", "target": "{}", )";
  for (const auto& [gold, cause] : std::vector<std::pair<std::string, std::string>>{
           {six_rows(json + R"("gold": ["big", "huge"], "votes": {{"big": 1, "huge": 9}}}})"),
            "'votes' would be ignored"},
           {six_rows("{}\t{}\tbig") + six_rows("{}\t{}\thuge"), "gold:7: the file has a row for each word"},
           {six_rows(json + R"("gold": ["big", "huge"], "votes": [1, 9]}})"), "gold:1: 'votes' would be ignored"},
           {"sentence\ttarget\tprediction\n" + six_rows("{}\t{}\tbig"),
            "gold:1: these words are named 'prediction'"}}) {
    EXPECT_THAT(evaluated(gold, six_rows("{}\t{}\tbig")).errors, AllOf(HasSubstr("lexgrid: "), HasSubstr(cause)));
  }
}

TEST(OtherLayouts, OfPredictionsAreRefusedAndNotScored) {
  const std::string json = R"({{"sentence": "{}", "target": "{}", )";
  for (const auto& [predictions, cause] : std::vector<std::pair<std::string, std::string>>{
           {six_rows(json + R"("gold": ["big"], "output": "red"}})"), "mine:1: these words are named 'gold'"},
           {six_rows(json + R"("pred": ["red", "big"], "scores": [0.1, 0.9]}})"), "is in another order"},
           {"sentence,target,gold_sub1\n" + six_rows("{},{},big"), "are read as predictions"},
           {six_rows("{0}\t{1}\tbig\n{0}\t{1}\tred"), "mine:2: the file has a row for each word"}}) {
    EXPECT_THAT(evaluated(six_rows("{}\t{}\tbig"), predictions).errors,
                AllOf(HasSubstr("lexgrid: "), HasSubstr(cause)));
  }
}

TEST(OtherLayouts, DoNotIncludeTheWordNull) {
  EXPECT_THAT(evaluated(six_rows("{}\t{}\tbig"), six_rows("{}\t{}\tbig\tnull")).output, HasSubstr("Precision@1 = 1.0"));
}

TEST(Headers, AreNeverScoredAsRows) {
  const std::string rows = six_rows("{}\t{}\tbig");
  const std::string last = "It is vast.\tvast\tbig\thuge\n";
  const std::string digest = parsed(rows + last).digest();
  EXPECT_EQ(parsed("Sentence with complex word\tComplex word\tSubstitutes\n" + rows + last).digest(), digest);
  EXPECT_EQ(parsed("text\tword\tgold 1\n" + rows + "text\tword\tgold 1\tgold 2\n" + last).digest(), digest);
}

TEST(NearMisses, WithinTheGoldGiveAWarning) {
  for (const char* twin : {"BIG", "big.", "ｂｉｇ"}) {
    EXPECT_THAT(evaluated(fmt::format("It is vast.\tvast\tbig\t{}\n", twin), "It is vast.\tvast\tbig\n").errors,
                AllOf(HasSubstr("gold:1"), HasSubstr("their votes count apart")));
  }
}

TEST(Targets, InsideAWordGiveAWarningUnlessTheScriptHasNoSpaces) {
  Warnings warnings;
  check_runnable(parsed("She purchased two.\tpurchase\tbuy\n彼は切符を購入した。\t購入\t買\n"), "d", warnings);
  EXPECT_THAT(warnings.messages, ElementsAre(HasSubstr("d:1: the target 'purchase' is only part of a word")));
}

TEST(Targets, ThatOccurTwiceKeepTheirOwnListsUnderALimit) {
  const Workspace workspace;
  workspace.write("d.tsv",
                  "sentence\ttarget\toffset\tsubstitute\nvast, vast\tvast\t0\tbig\nvast, vast\tvast\t6\twide\n");
  workspace.write("e.yaml", "grid: {dataset: {path: d.tsv, language: en}, model: {lists: d.tsv}}\n");
  ASSERT_EQ(workspace.lexgrid("run e.yaml --limit 1").status, 0);
  EXPECT_THAT(workspace.query("SELECT word FROM predictions"), ElementsAre("big"));
}

}  // namespace
}  // namespace lexgrid::test
