#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include "core/text.h"
#include "tests/harness/grid_fixture.h"

namespace lexgrid::test {
namespace {

/// The system proposes the neighbours of a word, so each answer can be read off the vectors.
class Simplify : public testing::Test {
 protected:
  void SetUp() override {
    workspace.write("words.vec", "vast 1 0\nhuge 1 0.1\nbig 1 0.5\ntiny 0 1\nsmall 0.1 1\n");
    workspace.write("e.yaml", "grid: {dataset: sample, model: {neighbours: {vectors: words.vec}}}");
  }

  Finished simplify(const std::string& arguments) const {
    return workspace.lexgrid("simplify --system e.yaml --count 2 " + arguments);
  }

  Workspace workspace;
};

constexpr const char* two_answers = "A vast hall.\tvast\thuge\tbig\nIt is tiny, too.\ttiny\tsmall\tbig\n";

TEST_F(Simplify, AnswersTheRowsOfAFileOrOfStandardInputInAnyLayout) {
  for (const char* rows : {"A vast hall.\tvast\nIt is tiny, too.\ttiny\n",
                           "A vast hall.\tvast\troomy\r\n\r\nIt is tiny, too.\ttiny\twee\r\n",
                           "Word,Sentence\nvast,A vast hall.\ntiny,\"It is tiny, too.\"\n"}) {
    workspace.write("rows", rows);
    for (const char* source : {"--input rows", "--input - <rows", "<rows"}) {
      const Finished finished = simplify(source);
      EXPECT_EQ(finished.output, two_answers) << rows << source << finished.errors;
    }
  }
  EXPECT_EQ(simplify("'A vast hall.' vast").output, "huge\nbig\n");
  EXPECT_FALSE(fs::exists(workspace / "lexgrid.db"));
}

TEST_F(Simplify, PrintsALineOfJsonForARow) {
  EXPECT_EQ(nlohmann::json::parse(simplify(R"('A "vast" hall\.' vast --json)").output),
            (nlohmann::json{{"sentence", R"(A "vast" hall\.)"}, {"target", "vast"}, {"words", {"huge", "big"}}}));
}

TEST_F(Simplify, AnswersALineOfAStreamBeforeTheNextIsWritten) {
  // The second row is written only once the first answer has been read, so a program that waited for more would hang.
  workspace.write("talk.sh", R"(
mkfifo rows answers
"$@" <rows >answers &
exec 3>rows 4<answers
printf 'A vast hall.\tvast\n' >&3
head -n 1 <&4
printf 'It is tiny, too.\ttiny\n' >&3
exec 3>&-
cat <&4
wait $!
)");
  const Finished finished = workspace.lexgrid("simplify --system e.yaml --count 2 --stream", "sh talk.sh");
  EXPECT_EQ(finished.output, two_answers) << finished.errors;
  EXPECT_EQ(finished.status, 0);
}

TEST_F(Simplify, KeepsAStreamInStepPastALineThatIsNoRow) {
  workspace.write("rows", "vast\n\nA vast hall.\tvast\n");
  const Finished plain = simplify("--stream <rows");
  EXPECT_EQ(plain.output, "\n\nA vast hall.\tvast\thuge\tbig\n");
  EXPECT_THAT(plain.errors, AllOf(HasSubstr("row 1"), HasSubstr("row 2")));
  EXPECT_EQ(plain.status, 1);
  EXPECT_THAT(
      split_list(simplify("--stream --json <rows").output, '\n'),
      ElementsAre(HasSubstr(R"({"error":)"), HasSubstr(R"({"error":)"), HasSubstr(R"("words":["huge","big"])")));
}

TEST_F(Simplify, CountsTheColumnsOfAStreamAsThoseOfAFile) {
  workspace.write("rows", "7\tA vast hall.\tvast\r\n\tIt is tiny, too.\ttiny\r\n");
  EXPECT_EQ(simplify("--stream --columns sentence=2,target=3 <rows").output, two_answers);
  EXPECT_THAT(simplify("--stream --encoding windows-1252 <rows").errors, HasSubstr("--stream reads UTF-8"));
}

TEST_F(Simplify, TakesOverridesOfTheSystem) {
  workspace.write("other.vec", "vast 1 0\nroomy 1 0.1\n");
  EXPECT_EQ(simplify("'A vast hall.' vast --set model.neighbours.vectors=other.vec").output, "roomy\n");
}

TEST_F(Simplify, TakesItsRowsFromOneSource) {
  for (const char* arguments : {"vast", "'A vast hall.' vast --input rows", "--stream --input rows"})
    EXPECT_EQ(simplify(arguments).status, 2) << arguments;
}

class SimplifyWithAModel : public Grid {};

TEST_F(SimplifyWithAModel, GivesTheWordsOfARunAndLoadsTheModelOnce) {
  workspace.write("e.yaml", R"(
candidates: 60
grid: {dataset: {path: data.tsv, language: en}, model: ./bert, context: copy, filter: [[single_words, other_stems]]}
)");
  run();
  const std::string exported = workspace.printed("export context=copy");
  for (const char* source : {"--input data.tsv", "--stream <data.tsv"}) {
    const Finished finished = workspace.lexgrid(fmt::format("simplify --system e.yaml {}", source));
    EXPECT_EQ(finished.output, exported) << source;
    EXPECT_THAT(split_list(finished.errors, '\n'), testing::Contains(HasSubstr("loading model")).Times(1));
  }
}

}  // namespace
}  // namespace lexgrid::test
