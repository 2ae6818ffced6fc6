#include "datasets/target.h"

#include "tests/support/helpers.h"

namespace lexgrid::test {
namespace {

std::string marked(const std::string& sentence, const std::string& target, const std::string& language = "en") {
  Instance instance{language, sentence, target};
  instance.span = find_target(instance);
  return instance.span ? std::string(instance.before()) + '_' + std::string(instance.after()) : "not found";
}

TEST(Target, PrefersAWholeWordThenAnotherCaseThenASubstring) {
  EXPECT_EQ(marked("Impeach? The impeachment will impeach him.", "impeach"), "Impeach? The impeachment will _ him.");
  EXPECT_EQ(marked("The épocas, an Época.", "época"), "The épocas, an _.");
  EXPECT_EQ(marked("ábovina y ovinas", "ovina"), "áb_ y ovinas");
  EXPECT_EQ(marked("それを連れ戻すことで", "連れ戻す"), "それを_ことで");
  EXPECT_EQ(marked("A well-known man.", "well-known"), "A _ man.");
  EXPECT_EQ(marked("Er brach auf.", "aufbrechen"), "not found");
}

TEST(Target, ThatStandsAloneWinsOverACompoundOrAContraction) {
  EXPECT_EQ(marked("A well-known man is known here.", "known"), "A well-known man is _ here.");
  EXPECT_EQ(marked("I won't say who won.", "won"), "I won't say who _.");
  EXPECT_EQ(marked("She can’t open the can.", "can"), "She can’t open the _.");
  EXPECT_EQ(marked("The unknown and well-known.", "known"), "The unknown and well-_.");
  EXPECT_EQ(marked("日本語の本です", "本", "ja"), "日本語の_です");
}

TEST(Target, FollowsItsLanguagesCaseAndTakesAnySpace) {
  EXPECT_EQ(marked("İmkân yok.", "imkân", "tr"), "_ yok.");
  EXPECT_EQ(marked("Ilık su.", "ılık", "tr"), "_ su.");
  EXPECT_EQ(marked("They give\u00A0up.", "give up"), "They _.");
}

}  // namespace
}  // namespace lexgrid::test
