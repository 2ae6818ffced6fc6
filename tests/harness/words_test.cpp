// What becomes of a generator's words, and of rows and scripts that a model cannot answer.
#include <fmt/format.h>

#include "tests/support/fixtures.h"
#include "tests/support/program.h"

namespace lexgrid::test {
namespace {

class GeneratedWords : public testing::Test {
 protected:
  Finished run(const std::string& language, const std::string& axes) const {
    workspace.write("e.yaml", fmt::format("grid: {{dataset: {{path: gold.tsv, language: {}}}, {}}}", language, axes));
    return workspace.lexgrid("run e.yaml");
  }

  std::vector<std::string> predictions() const {
    return workspace.query(
        "SELECT group_concat(word, ',' ORDER BY rank) FROM predictions JOIN runs USING (run_id) WHERE latest GROUP BY "
        "cell, instance");
  }

  Workspace workspace;
};

TEST_F(GeneratedWords, KeepTheirPhrasesAndAreTrimmedAndComposed) {
  workspace.write("gold.tsv", "Es sencillo.\tsencillo\tfácil\n");
  workspace.write("lists.tsv", "Es sencillo.\tsencillo\tfa\u0301cil \tmuy simple\tno-duro\n");
  workspace.write("mine.sh", R"(while read -r request; do
    printf '%s,"words":["fa\\u0301cil\\u00a0", " muy simple", "no-duro"]}\n' "${request%%,*}"; done)");
  const std::string models = "model: [{lists: lists.tsv}, {program: {script: mine.sh, interpreter: sh}}]";
  run("es", models);
  EXPECT_THAT(predictions(), ElementsAre("fácil,muy simple,no-duro", "fácil,muy simple,no-duro"));
  run("es", models + ", filter: single_words");
  EXPECT_THAT(predictions(), ElementsAre("fácil", "fácil"));
}

TEST_F(GeneratedWords, AreLowercasedByTheirLanguagesRules) {
  workspace.write("gold.tsv", "Bu nehir.\tnehir\tırmak\n");
  workspace.write("lists.tsv", "Bu nehir.\tnehir\tIrmak\tİz\n");
  run("Turkish", "model: {lists: lists.tsv}, filter: lowercase");
  EXPECT_THAT(predictions(), ElementsAre("ırmak,iz"));
}

TEST_F(GeneratedWords, ComeForARowWithoutItsTargetUnlessTheyNeedAMask) {
  REQUIRE_PYTHON();
  workspace.copy_model(tiny_model("bert"), "bert");
  workspace.write("gold.tsv", "It is vast.\tvast\tbig\nShe gave it up.\tgive up\tquit\n");
  run("en", "model: [{lists: gold.tsv}, ./bert]");
  EXPECT_THAT(workspace.query("SELECT model, unanswered_rows, value = 1 FROM scores WHERE metric = 'ACC@1' ORDER BY 1"),
              ElementsAre("./bert|1|0", "gold.tsv|0|1"));
  for (const char* format : {"text", "markdown", "latex", "csv", "json"})
    EXPECT_THAT(workspace.printed(std::string("table --format ") + format), HasSubstr("No answer for 1 of the 2"));
}

TEST_F(GeneratedWords, AModelThatDoesNotKnowTheScriptFailsItsCell) {
  REQUIRE(!hub_model("google-bert/bert-base-uncased").empty(), "bert-base-uncased");
  // The first is mostly unknown tokens, and the second is spelt letter by letter.
  for (const auto& [language, row, script] : {std::tuple("si", "මෙම ශාලාව විශාල ය.\tවිශාල\tලොකු\n", "Sinhala"),
                                              std::tuple("ru", "Этот зал огромен.\tогромен\tвелик\n", "Cyrillic")}) {
    workspace.write("gold.tsv", row);
    const Finished finished = run(language, "model: google-bert/bert-base-uncased");
    EXPECT_EQ(finished.status, 1);
    EXPECT_THAT(finished.errors, HasSubstr(fmt::format("does not know the {} script", script)));
  }
}

TEST_F(GeneratedWords, InAScriptWithoutSpacesOpenASentenceAndAreCountedByTokens) {
  REQUIRE(!hub_model("FacebookAI/xlm-roberta-base").empty(), "xlm-roberta-base");
  workspace.write("gold.tsv", "然し、雨は降らなかった。\t然し\tでも\tそうは言っても\n");
  ASSERT_EQ(run("ja", "model: FacebookAI/xlm-roberta-base").status, 0);
  EXPECT_THAT(workspace.query("SELECT word FROM candidates WHERE NOT whole_word AND word GLOB '[ぁ-ん]*[ぁ-ん]'"),
              IsEmpty());
  EXPECT_THAT(predictions().at(0), HasSubstr("しかし"));
  // The id 6 is a bare space.
  EXPECT_THAT(workspace.query("SELECT token_ids FROM prompts").at(0),
              AllOf(HasSubstr("250001,"), Not(HasSubstr("250001,6,"))));
  EXPECT_THAT(workspace.printed("analyze context=copy --no-models"),
              testing::ContainsRegex("multiword +50.00% +1 +2\n"));
}

TEST_F(GeneratedWords, AreRankedByAListInItsOwnEncodingAndColumns) {
  workspace.write("gold.tsv", "Es sencillo.\tsencillo\tsimple\tfácil\n");
  workspace.write("counts.csv",
                  "forma;libros;prensa\nsimple;90;2\nf\xE1"
                  "cil;10;7\n");
  const std::string ranker = "model: {lists: gold.tsv}, ranker: {frequency: {list: ";
  EXPECT_THAT(run("es", ranker + "counts.csv}}").errors, HasSubstr("encoding: windows-1252"));
  run("es", ranker + "{path: counts.csv, encoding: windows-1252, columns: [forma, prensa]}}}");
  EXPECT_THAT(predictions(), ElementsAre("fácil,simple"));
}

}  // namespace
}  // namespace lexgrid::test
