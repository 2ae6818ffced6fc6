#include "core/overlap.h"

#include "tests/support/fixtures.h"

namespace lexgrid::test {
namespace {

TEST(Overlap, AllOfLexMTurkIsFoundInBenchLsDespiteItsGarbledLetters) {
  REQUIRE_PUBLIC_DATA();
  const auto found = [](const char* wanted, const char* among) {
    SentenceSet sentences;
    sentences.add(public_dataset(among).instances);
    return std::ranges::count_if(public_dataset(wanted).instances,
                                 [&](const Instance& one) { return sentences.has(one); });
  };
  EXPECT_EQ(found("lexmturk", "benchls"), 500);
  EXPECT_EQ(found("lexmturk", "tsar2022-en-test"), 0);
}

}  // namespace
}  // namespace lexgrid::test
