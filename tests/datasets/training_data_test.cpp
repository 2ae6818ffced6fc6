#include "datasets/rankings.h"
#include "datasets/treebank.h"
#include "tests/support/fixtures.h"

namespace lexgrid::test {
namespace {

TEST(Rankings, AreTheSameHoweverTheyWereSaved) {
  const TemporaryFolder folder;
  for (const char* text :
       {"Sentence 1 rankings: {big} {huge} {vast}\n",
        "\uFEFFGold\r\n\r\nSENTENCE 1 RANKINGS: {big}{ huge } {vast} \r\n\r\n",
        "A <head>vast<head> hall\tvast\tbig\thuge\tvast\n", "A <head>vast<head> hall\tbig\thuge\tvast\t\r\n",
        "sentence,words\n\"A <head>vast<head>, old hall\",vast,big,huge,vast\n"}) {
    EXPECT_THAT(read_rankings(folder.write("r", text)), ElementsAre(WordRanking{{"big", 0}, {"huge", 1}, {"vast", 2}}))
        << text;
  }
}

TEST(Rankings, KeepTiesAndLeaveOutThoseThatOrderNothing) {
  const TemporaryFolder folder;
  EXPECT_THAT(
      read_rankings(folder.write("r", "Sentence 1 rankings: {a, b}\nSentence 2 rankings: {big} {huge, very big}")),
      ElementsAre(WordRanking{{"big", 0}, {"huge", 1}, {"very big", 1}}));
}

TEST(Rankings, RefuseWhatTheyWouldMisread) {
  const TemporaryFolder folder;
  const auto error_for = [&](const char* text) { return error_of([&] { read_rankings(folder.write("r", text)); }); };
  EXPECT_THAT(error_for("Sentence 1 rankings: {a} {b}\nSentence 2 rankings: {a {b}\n"),
              HasSubstr("r:2: expected a line"));
  EXPECT_THAT(error_for("A <head>vast hall\tbig\thuge\n"), HasSubstr("r:1: the target must stand between two marks"));
  EXPECT_THAT(error_for("A vast hall\tvast\tbig\n"), HasSubstr("holds no rankings"));
}

TEST(Treebank, HasWordsButNotTheTokensOrEmptyNodesAroundThem) {
  const TemporaryFolder folder;
  const Treebank treebank =
      read_treebank(folder.write("t",
                                 "\uFEFF# text = del\r\n1-2\tdel\t_\t_\t_\t_\r\n"
                                 "1\tde\tde\tADP\t_\t_\r\n2\tel\tel\tDET\t_\tNumber=Sing|Gender=Masc\r\n"
                                 "2.1\tes\t_\tAUX\t_\t_\r\n\r\n\r\n1\t#\t#\tSYM\t_\t_"));
  EXPECT_THAT(treebank.words, ElementsAre(ElementsAre("de", "el"), ElementsAre("#")));
  EXPECT_EQ(treebank.tags.at(0).at(1).text(), "DET|Gender=Masc|Number=Sing");
}

TEST(Treebank, RefusesWhatItWouldMisread) {
  const TemporaryFolder folder;
  const auto error_for = [&](const char* text) { return error_of([&] { read_treebank(folder.write("t", text)); }); };
  EXPECT_THAT(error_for("1 de de ADP _ _\n"), HasSubstr("t:1: expected CoNLL-U's columns"));
  EXPECT_THAT(error_for("1\tdog\tdog\tNN\t_\t_\n"), HasSubstr("t:1: the fourth column"));
  EXPECT_THAT(error_for("1\ta\ta\tDET\t_\t_\n3\tb\tb\tX\t_\t_\n"), HasSubstr("t:2: word 3 does not follow"));
}

TEST(TrainingData, ThePublicFilesAreReadWhole) {
  REQUIRE_PUBLIC_DATA();
  // The sizes that the treebank's own statistics give.
  const Treebank english = read_treebank(public_entry("ud-en-test"));
  EXPECT_EQ(english.words.size(), 2077);
  // SemEval-2012 has 300 trial contexts and 1,710 for testing. In a few, all words tie.
  EXPECT_THAT(read_rankings(public_entry("semeval2012-trial")).size(), AllOf(testing::Gt(290), testing::Le(300)));
  EXPECT_THAT(read_rankings(public_entry("semeval2012-test")).size(), AllOf(testing::Gt(1660), testing::Le(1710)));
}

}  // namespace
}  // namespace lexgrid::test
