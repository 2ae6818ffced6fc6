#include <gtest/gtest.h>

#include "core/rows/rows.h"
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
                                          {R"(, "gold": "a, b"})", "must be a list"},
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
  workspace.write("nfc.tsv", "sentence\ttarget\toffset\tgold\nÉl es ágil, muy ágil.\tágil\t16\trápido\n");
  workspace.write(
      "nfd.tsv",
      "sentence\ttarget\toffset\tgold\nE\u0301l es a\u0301gil, muy a\u0301gil.\ta\u0301gil\t18\tra\u0301pido\n");
  workspace.write("e.yaml", "grid: {dataset: {path: [nfc.tsv, nfd.tsv], language: es}, model: {lists: nfc.tsv}}\n");
  ASSERT_EQ(workspace.lexgrid("run e.yaml").status, 0);
  EXPECT_THAT(workspace.query("SELECT count(*), count(DISTINCT run_id), min(value) FROM scores WHERE metric = 'ACC@1'"),
              ElementsAre("2|1|1"));
}

TEST(NearMisses, ScoreAsTheOrganisersDoWithAWarning) {
  const Workspace workspace;
  workspace.write("gold.tsv", "Es ágil.\tágil\trápido\n");
  for (const auto& [word, cause] :
       std::map<std::string, std::string>{{"Rápido", "only in case"}, {"ra\u0301pido", "only in its Unicode form"}}) {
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

}  // namespace
}  // namespace lexgrid::test
