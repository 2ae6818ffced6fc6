#include "lexicon/word_frequencies.h"

#include <cmath>

#include <fmt/format.h>

#include "tests/support/fixtures.h"
#include "tests/support/workbench.h"

namespace lexgrid::test {
namespace {

WordFrequencies list_of(std::string_view text) {
  const TemporaryFolder folder;
  Reporter quiet;
  return {resource_at(folder.write("list", text)), quiet};
}

TEST(WordFrequencies, AreTheSameHoweverTheListWasSaved) {
  for (const char* text : {"the 3\nhouse 1\n", "\uFEFFWord\tCount\r\nThe\t3\r\n\r\nhouse\t1\t\r\n",
                           "Counts\nthe;3\nhouse;1", "# Saved: 2024-10-03\nWort,Anzahl\nthe,3\nhouse,1",
                           "\"the\",\"3\"\nhouse,1\n", "the, 3\nhouse, 1\nTotal, 4\n", "the  0.75\nhouse 2.5e-1\n"}) {
    EXPECT_EQ(list_of(text).of("House"), 0.25) << text;
  }
}

TEST(WordFrequencies, FindTheCountsAmongOtherColumns) {
  for (const char* text : {"Word,FREQcount,CDcount,Lg10WF\nthe,300,7,2.48\nhouse,100,9,2.00\n",
                           "word\tvideos\tcount\tchannels\nthe\t5\t300\t2\nhouse\t6\t100\t3\n",
                           "rank;lemma;frequency\n1;the;300\n2;house;100\n", "1\tthe\t300\n2\thouse\t100\n",
                           "    300 the\n    100 house\n", "the\t300\n\t77\nhouse\t100\n"}) {
    EXPECT_EQ(list_of(text).of("house"), 0.25) << text;
  }
}

TEST(WordFrequencies, KnowZipfValuesInAnyNumberOfDecimals) {
  for (const char* text :
       {"the 7.7\nhouse 5.5\nhovel 2.5\n", "the\t7.730\nhouse\t5.500\nhovel\t2.500\n",
        "the;7,73\nhouse;5,5\nhovel;2,50\n", "word,count rank,zipf\nthe,1,7\nhouse,2,5.5\nhovel,3,2.5\n"}) {
    EXPECT_EQ(list_of(text).zipf("house"), 5.5) << text;
    EXPECT_EQ(list_of(text).zipf("hovel"), 2.5) << text;
  }
}

TEST(WordFrequencies, RefuseWhatTheyWouldMisread) {
  const auto error_for = [](const char* text) { return error_of([&] { return list_of(text); }); };
  EXPECT_THAT(error_for("the 3\nhouse\n"), HasSubstr("list:2: expected a word and a plain count"));
  EXPECT_THAT(error_for("the 1,234\nhouse 5\n"), HasSubstr("list:1: expected a word and a plain count"));
  EXPECT_THAT(error_for("the\t1 234\nhouse\t5\n"), HasSubstr("list:1: expected a word and a plain count"));
  EXPECT_THAT(error_for("the;9.000\nhouse;31\n"), AllOf(HasSubstr("list:1:"), HasSubstr("decimals or thousands")));
  EXPECT_THAT(error_for("word,count\nthe,\nhouse,5\n"), HasSubstr("list:2: expected"));
  EXPECT_THAT(error_for("the,#N/A\nhouse,5\n"), HasSubstr("list:1: expected"));
  for (const char* top : {"the\t########", "the\t1.2M", "the\t"})
    EXPECT_THAT(error_for(fmt::format("{}\nhouse\t5\nof\t4\n", top).c_str()), HasSubstr("list:1: expected")) << top;
  EXPECT_THAT(error_for("word,a,b\nthe,3,9\nhouse,4,7\n"), HasSubstr("list:1: no heading says which column"));
  EXPECT_THAT(error_for("300,7\n100,9\n"), HasSubstr("holds no frequencies"));
  EXPECT_THAT(error_for("Words\n"), HasSubstr("holds no frequencies"));
}

TEST(WordFrequencies, EstimateAnUnlistedPhraseFromItsParts) {
  const WordFrequencies frequencies = list_of("well 3\nknown 1\n");
  // wordfreq's rule: the reciprocals add up.
  EXPECT_NEAR(frequencies.of_candidate("well-known"), 1 / (4.0 / 3 + 4), 0.003);
  EXPECT_EQ(frequencies.of_candidate("well kept"), 0);
}

TEST(WordFrequencies, GiveWordfreqsPublishedValues) {
  REQUIRE_PUBLIC_DATA();
  Reporter quiet;
  const WordFrequencies english(resource_at(public_data() / "frequency/large_en.msgpack.gz"), quiet);
  EXPECT_NEAR(std::log10(english.of("the")) + 9, 7.73, 1e-9);
  EXPECT_NEAR(std::log10(english.of("Frequency")) + 9, 4.36, 1e-9);
  const WordFrequencies subtitles(resource_at(public_data() / "frequency/es_50k.txt"), quiet);
  EXPECT_GT(subtitles.of("está"), subtitles.of("época"));
}

}  // namespace
}  // namespace lexgrid::test
