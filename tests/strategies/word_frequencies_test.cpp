#include "strategies/features/word_frequencies.h"

#include <cmath>

#include <fmt/format.h>

#include "tests/support/fixtures.h"

namespace lexgrid::test {
namespace {

TEST(WordFrequencies, AreTheSameHoweverTheListWasSaved) {
  const TemporaryFolder folder;
  for (const char* text : {"the 3\nhouse 1\n", "\uFEFFWord\tCount\r\nThe\t3\r\n\r\nhouse\t1\t\r\n",
                           "Counts\nthe;3\nhouse;1", "# Saved: 2024-10-03\nWort,Anzahl\nthe,3\nhouse,1",
                           "\"the\",\"3\"\nhouse,1\n", "the, 3\nhouse, 1\nTotal, 4\n", "the  0.75\nhouse 2.5e-1\n"}) {
    EXPECT_EQ(WordFrequencies(folder.write("list", text)).of("House"), 0.25) << text;
  }
}

TEST(WordFrequencies, RefuseWhatTheyWouldMisread) {
  const TemporaryFolder folder;
  const auto error_for = [&](const char* text) {
    return error_of([&] { return WordFrequencies(folder.write("list", text)); });
  };
  EXPECT_THAT(error_for("the 3\nhouse\n"), HasSubstr("list:2: expected a word and a plain count"));
  EXPECT_THAT(error_for("the 1,234\nhouse 5\n"), HasSubstr("list:1: expected a word and a plain count"));
  EXPECT_THAT(error_for("the\t1 234\nhouse\t5\n"), HasSubstr("list:1: expected a word and a plain count"));
  EXPECT_THAT(error_for("the;9.000\nhouse;31\n"), HasSubstr("list:1: '9.000' could be a fraction or thousands"));
  EXPECT_THAT(error_for("word,count\nthe,\nhouse,5\n"), HasSubstr("list:2: expected"));
  EXPECT_THAT(error_for("the,#N/A\nhouse,5\n"), HasSubstr("list:1: expected"));
  for (const char* top : {"the\t########", "the\t1.2M", "the\t"})
    EXPECT_THAT(error_for(fmt::format("{}\nhouse\t5\nof\t4\n", top).c_str()), HasSubstr("list:1: expected")) << top;
  EXPECT_THAT(error_for("Words\n"), HasSubstr("holds no frequencies"));
}

TEST(WordFrequencies, EstimateAnUnlistedPhraseFromItsParts) {
  const TemporaryFolder folder;
  const WordFrequencies frequencies(folder.write("list", "well 3\nknown 1\n"));
  // wordfreq's rule: the reciprocals add up.
  EXPECT_NEAR(frequencies.of_candidate("well-known"), 1 / (4.0 / 3 + 4), 0.003);
  EXPECT_EQ(frequencies.of_candidate("well kept"), 0);
}

TEST(WordFrequencies, GiveWordfreqsPublishedValues) {
  REQUIRE_PUBLIC_DATA();
  const WordFrequencies english(public_data() / "frequency/large_en.msgpack.gz");
  EXPECT_NEAR(std::log10(english.of("the")) + 9, 7.73, 1e-9);
  EXPECT_NEAR(std::log10(english.of("Frequency")) + 9, 4.36, 1e-9);
  const WordFrequencies subtitles(public_data() / "frequency/es_50k.txt");
  EXPECT_GT(subtitles.of("está"), subtitles.of("época"));
}

}  // namespace
}  // namespace lexgrid::test
