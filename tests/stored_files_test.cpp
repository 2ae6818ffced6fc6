// What users have stored must open in every later version. The files in tests/stored never change.
#include <fmt/format.h>
#include <gtest/gtest.h>

#include "models/boosted_trees.h"
#include "models/support_vectors.h"
#include "models/tagger.h"
#include "models/trained_file.h"
#include "strategies/features/scorers/cefr_levels.h"
#include "strategies/features/scorers/pairwise_classifier.h"
#include "tests/support/fixtures.h"
#include "tests/support/program.h"

namespace lexgrid::test {
namespace {

fs::path stored(const std::string& name) {
  return source_folder() / "tests/stored" / name;
}

std::string model_of(const std::string& kind) {
  return TrainedFile::read(stored(kind + "-1.trained"), kind, "en").model;
}

class StoredDatabase : public testing::TestWithParam<int> {};

// Two rankers over three rows. The lists put the gold first in one row, and `frequency` does in two.
TEST_P(StoredDatabase, OpensWholeAndTakesNewRuns) {
  const Workspace workspace;
  fs::copy_file(stored(fmt::format("runs-{}.db", GetParam())), workspace / "lexgrid.db");
  EXPECT_THAT(workspace.lexgrid("table --metrics ACC@1").output, AllOf(HasSubstr("0.3333"), HasSubstr("0.6666")));
  EXPECT_THAT(workspace.lexgrid("explain ranker=model_order 1").output,
              AllOf(HasSubstr("whole_words"), HasSubstr("2nd")));
  EXPECT_THAT(workspace.lexgrid("export first").output, HasSubstr("The hall is vast.\tvast\tred\tbig\n"));
  EXPECT_THAT(workspace.query("SELECT tag, precision FROM tags JOIN runs USING (run_id)"), ElementsAre("kept|fp32"));
  EXPECT_THAT(
      workspace.query("SELECT sum(value) FROM instance_scores WHERE metric = 'ACC@1' GROUP BY run_id ORDER BY 1"),
      ElementsAre("1", "2"));

  workspace.write("more.tsv", "It is tiny.\ttiny\tsmall\n");
  EXPECT_EQ(workspace.lexgrid("import more.tsv --dataset more.tsv --language en --name more").status, 0);
  EXPECT_THAT(workspace.query("SELECT count(*) FROM runs WHERE latest"), ElementsAre("3"));
  EXPECT_THAT(workspace.query("PRAGMA foreign_key_check"), IsEmpty());
}

INSTANTIATE_TEST_SUITE_P(Formats, StoredDatabase, testing::Values(1, 2, 3, 4, 6));

// One imported run on two instances in LS07's layout. Its words are equal guesses, and it has all the gold of the
// first.
TEST(StoredSubstitutions, OpenWithTheirItemsAndScoreAsTheyDid) {
  const Workspace workspace;
  fs::copy_file(stored("substitution-5.db"), workspace / "lexgrid.db");
  EXPECT_THAT(workspace.printed("table --metrics GAP,best-precision"), testing::ContainsRegex("0.5000 +0.2500"));
  EXPECT_EQ(workspace.printed("export mine --best"), "bright.a 1 :: clever;smart\nbar.n.v 2 :: pub\n");
  EXPECT_THAT(workspace.query("SELECT id, pos FROM instances"), ElementsAre("1|a", "2|v"));
  workspace.printed("rescore lexgrid.db");
  EXPECT_THAT(workspace.lexgrid("table --mean pooled").errors, HasSubstr("GAP does not count every instance once"));
}

TEST(StoredModels, GiveWhatTheyWereTaught) {
  // From the one word "aab".
  EXPECT_DOUBLE_EQ(CharacterNgrams(model_of("char_ngrams")).share(U"aa"), 0.25);

  // That a word of a's is simpler than one of b's.
  const auto pairwise = PairwiseClassifier::read(stored("pairwise_classifier-1.trained"));
  CandidateList words{{"bbb"}, {"aaa"}};
  pairwise.sort(words, pairwise.ngrams);
  EXPECT_THAT(words_of(words), ElementsAre("aaa", "bbb"));

  // That the shorter word is the better, from the six features of spelling.
  const auto scores =
      BoostedTrees(model_of("learned")).predict(std::vector<float>{3, 0, 0, 0, 0, 0, 7, 0, 0, 0, 0, 0}, 6);
  EXPECT_GT(scores.at(0), scores.at(1));
}

// These two read the states of the tiny BERT, for which fixed numbers stand here.
TEST(StoredModels, KeepTheirAnswers) {
  const TaggerHead head = TaggerHead::decode(model_of("tagger"));
  const SupportVectorClassifier levels(CefrClassifier::decode(model_of("cefr")).machine);
  constexpr std::size_t width = 32;
  Random random(1);
  std::string answers;
  for (int round = 0; round < 12; ++round) {
    std::vector<float> states(2 * width);
    for (float& state : states) state = static_cast<float>(random.below(200)) / 100 - 1;
    answers += fmt::format("{} {} ", head.tag(states).text(), levels.predict(std::span(states).first(width)).at(0));
  }
  EXPECT_EQ(answers, "NOUN 1 ADJ 1 ADJ 1 NOUN 5 ADJ 1 ADJ 1 ADJ 1 ADJ 1 ADJ 1 ADJ 1 ADJ 1 ADJ 1 ");
}

}  // namespace
}  // namespace lexgrid::test
