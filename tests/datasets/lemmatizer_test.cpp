#include "datasets/lemmatizer.h"

#include <gtest/gtest.h>

#include "tests/support/fixtures.h"

namespace lexgrid::test {
namespace {

Lemmatizer small_lemmatizer() {
  const TemporaryFolder folder;
  folder.write("index.noun", "  1 A licence.\naxe n 1\nax n 1\naxis n 1\nbos n 1\nboss n 1\nwoman n 1\nfly n 1\n");
  folder.write("index.verb", "make v 1\nfind v 1\nfound v 1\n");
  folder.write("index.adj", "wide a 1\n");
  folder.write("index.adv", "well r 1\n");
  folder.write("noun.exc", "axes axis ax\nwomens womenfolk\n");
  folder.write("verb.exc", "made make\nfound find\n");
  folder.write("adj.exc", "\n");
  folder.write("adv.exc", "better well\n");
  return Lemmatizer(folder.path());
}

TEST(Lemmatizer, TakesTheShortestListedBaseOfThePartOfSpeech) {
  using enum WordNetPos;
  const Lemmatizer lemmatizer = small_lemmatizer();
  for (const auto& [word, pos, lemma] :
       std::vector<std::tuple<std::string, WordNetPos, std::string>>{{"axes", noun, "ax"},
                                                                     {"boss", noun, "bos"},
                                                                     {"bosses", noun, "boss"},
                                                                     {"flies", noun, "fly"},
                                                                     {"Flies", noun, "Flies"},
                                                                     {"flies", verb, "flies"},
                                                                     {"womens", noun, "womens"},
                                                                     {"makings", verb, "make"},
                                                                     {"found", verb, "find"},
                                                                     {"widest", adjective, "wide"},
                                                                     {"better", adverb, "well"},
                                                                     {"", noun, ""}})
    EXPECT_EQ(lemmatizer.lemma_of(word, pos), lemma) << word;
}

TEST(Lemmatizer, ListsTheFormsThatHaveALemma) {
  const Lemmatizer lemmatizer = small_lemmatizer();
  EXPECT_THAT(lemmatizer.forms_of("make", WordNetPos::verb), testing::IsSupersetOf({"made", "makes", "making"}));
  EXPECT_THAT(lemmatizer.forms_of("axe", WordNetPos::noun), IsEmpty());
}

}  // namespace
}  // namespace lexgrid::test
