#include <fmt/ranges.h>

#include "core/text.h"
#include "lexicon/paraphrase_pairs.h"
#include "models/masked_model.h"
#include "strategies/registries.h"
#include "tests/support/fixtures.h"
#include "tests/support/standalone.h"
#include "tests/support/workbench.h"

namespace lexgrid::test {
namespace {

class FeatureRankers : public testing::Test {
 protected:
  void SetUp() override {
    REQUIRE_PYTHON();
    settings = feature_resources(bench);
  }

  CandidateList rank(const char* ranker, const std::vector<std::string>& words, Settings changes = {}) {
    changes.insert(settings.begin(), settings.end());
    CandidateList list;
    for (const std::string& word : words) list.push_back({word, true, {}, {0}});
    return bench.make(rankers().at(ranker), changes)->rank(instance, {&list, 1});
  }

  Instance instance{"en", "A vast hall.", "vast", Span{2, 6}};
  Workbench bench;
  Settings settings;
};

TEST_F(FeatureRankers, RcmlSortsByTwiceTheLevelPlusThePlaceByMeaning) {
  Random random(7);
  for (int round = 0; round < 20; ++round) {
    std::vector<std::string> words = random.words(12);
    words.insert(words.end(), {"Big", "x-ray", "wider"});
    const CandidateList ranked = rank("rcml", words, {{"grammar", false}});
    const auto order = [&](const Candidate& one) {
      const auto place = std::ranges::count_if(
          ranked, [&](auto& other) { return other.scores.at("meaning") >= one.scores.at("meaning"); });
      return std::pair(2 * one.scores.at("level") + static_cast<double>(place), place);
    };
    EXPECT_TRUE(std::ranges::is_sorted(ranked, {}, order));
    EXPECT_EQ(words_of(rank("rcml", words, {{"grammar", false}, {"simplicity", 0.2}, {"meaning", 0.1}})),
              words_of(ranked));
  }
}

TEST_F(FeatureRankers, RcmlDropsWhatIsUngrammaticalOrTooHardAndPenalizesRepeats) {
  const auto words = [&](const std::vector<std::string>& given, Settings changes) {
    changes.insert({{"meaning", 0.0}, {"grammar", false}});
    return words_of(rank("rcml", given, changes));
  };
  EXPECT_THAT(words({"x-ray", "vast", "wider", "Big"}, {{"grammar", true}}), ElementsAre("Big", "x-ray"));
  EXPECT_THAT(words({"x-ray", "Big"}, {{"max_level", std::string("B1")}}), ElementsAre("Big"));
  EXPECT_THAT(words({"Hall", "hal", "a", "big"}, {{"simplicity", 0.0}, {"repetition", 1.0}}),
              ElementsAre("hal", "big", "Hall", "a"));
}

TEST_F(FeatureRankers, LsbertSumsFiveRanks) {
  instance = {"en", "a b c d e f g h i j k l vast m.", "vast", Span{24, 28}};
  const std::vector<std::string> words{"huge", "big", "large"};
  // The window has eleven tokens, though only two follow the target.
  std::vector<std::string> windows;
  windows.reserve(words.size());
  for (const std::string& word : words) windows.push_back(fmt::format("e f g h i j k l {} m.", word));
  const auto losses = Standalone<MaskedModel>(tiny_model("bert"))->mean_losses(windows);

  const CandidateList ranked =
      rank("lsbert", words, {{"ppdb", bench.file("ppdb", "[JJ] ||| vast ||| large ||| x=1\n")}});
  // Order, frequency, cosine and PPDB, in which a word that is not listed has a third of the three.
  const std::vector<double> others{1 + 3 + 1 + 1, 2 + 1 + 3 + 1, 3 + 2 + 2 + 1};
  for (std::size_t i = 0; i < words.size(); ++i) {
    const auto by_loss = std::ranges::count_if(losses, [&](double other) { return other <= losses[i]; });
    EXPECT_EQ(std::ranges::find(ranked, words[i], &Candidate::word)->scores.at("ranks"),
              others[i] + static_cast<double>(by_loss));
  }
  EXPECT_TRUE(std::ranges::is_sorted(ranked, {}, [](const Candidate& one) { return one.scores.at("ranks"); }));
}

TEST_F(FeatureRankers, LsbertGivesAListedPairOneAndOthersAThirdOfTheCandidates) {
  const std::vector<std::string> words{"huge", "big", "large", "a", "b", "c"};
  const CandidateList without = rank("lsbert", words);
  for (const Candidate& candidate : rank("lsbert", words, {{"ppdb", bench.file("ppdb", "vast\tbig\n")}})) {
    const double before = std::ranges::find(without, candidate.word, &Candidate::word)->scores.at("ranks");
    EXPECT_EQ(candidate.scores.at("ranks") - before, candidate.word == "big" ? 1 : 2);
  }
}

TEST_F(FeatureRankers, LsbertCountsAThesaurusSynonymAsAParaphraseButNoAntonym) {
  const std::vector<std::string> words{"huge", "big", "large", "wider", "b", "c"};
  const CandidateList without = rank("lsbert", words);
  for (const Candidate& candidate : rank("lsbert", words, {{"synonyms", true}})) {
    const double before = std::ranges::find(without, candidate.word, &Candidate::word)->scores.at("ranks");
    EXPECT_EQ(candidate.scores.at("ranks") - before, candidate.word == "big" ? 1 : 2) << candidate.word;
  }
}

TEST_F(FeatureRankers, LsbertLeavesOutTheRankThatIsNamed) {
  const std::vector<std::string> words{"huge", "big", "large"};
  const auto sums = [&](const char* without) {
    const CandidateList ranked = rank("lsbert", words, {{"without", std::string(without)}});
    std::vector<double> found;
    found.reserve(words.size());
    for (const std::string& word : words)
      found.push_back(std::ranges::find(ranked, word, &Candidate::word)->scores.at("ranks"));
    return found;
  };
  const std::vector<double> all = sums("nothing");
  EXPECT_THAT(sums("order"), ElementsAre(all[0] - 1, all[1] - 2, all[2] - 3));
  EXPECT_THAT(sums("frequency"), ElementsAre(all[0] - 3, all[1] - 1, all[2] - 2));
  EXPECT_THAT(sums("cosine"), ElementsAre(all[0] - 1, all[1] - 3, all[2] - 2));
  EXPECT_THAT(sums("loss"), ElementsAre(1 + 3 + 1, 2 + 1 + 3, 3 + 2 + 2));
}

TEST_F(FeatureRankers, LsbertDropsAWordThatIsNeitherCommonerNorOfALowerLoss) {
  std::vector<std::string> words{"huge", "large", "wider"};
  const auto loss = [](const std::string& word) {
    return Standalone<MaskedModel>(tiny_model("bert"))->mean_losses(std::vector{"A " + word + " hall."}).at(0);
  };
  std::ranges::sort(words, {}, loss);
  instance = {"en", "A " + words[1] + " hall.", words[1], Span{2, 2 + words[1].size()}};
  const auto kept = [&](const std::string& commonest) {
    const Settings changes{{"drop_harder", true}, {"list", bench.file("list-" + commonest, commonest + " 90\nb 20\n")}};
    return words_of(rank("lsbert", {words[0], words[2]}, changes));
  };
  EXPECT_THAT(kept(words[1]), ElementsAre(words[0]));
  EXPECT_THAT(kept(words[2]), testing::UnorderedElementsAre(words[0], words[2]));
}

TEST_F(FeatureRankers, NothingIsCachedFromAFileThatChangedSinceThePlan) {
  Resource vectors = std::get<Resource>(settings.at("vectors"));
  vectors.require_unchanged = [] { throw Error("it changed"); };
  EXPECT_EQ(error_of([&] { rank("lsbert", {"big"}, {{"vectors", vectors}}); }), "it changed");
  EXPECT_FALSE(fs::exists(bench / "cache/answers-1"));
}

TEST(ParaphrasePairs, ReadPpdbAndPlainRows) {
  const TemporaryFolder folder;
  for (const char* bytes :
       {"\uFEFF[JJ] ||| vast ||| very big ||| a=1 ||| 0-0\r\n\r\n", "My pairs\nVast;\"very big\"\n"}) {
    const ParaphrasePairs pairs(folder.write("pairs", bytes));
    EXPECT_TRUE(pairs.lists("vast", "Very big")) << bytes;
    EXPECT_FALSE(pairs.lists("very big", "vast"));
  }
  EXPECT_THAT(error_of([&] { const ParaphrasePairs pairs(folder.write("pairs", "a\tb\n0.9\ta\tb\n")); }),
              HasSubstr("pairs:2: expected"));
}

TEST(OtherForms, AreDroppedByLemmaOrByStem) {
  REQUIRE_PUBLIC_DATA();
  Workbench bench;
  const auto kept = [&](const char* filter, const std::string& language, const std::string& target,
                        std::string_view words) {
    CandidateList list;
    for (const std::string_view word : split(words, ' ')) list.push_back({std::string(word)});
    const auto made = bench.make(filters().at(filter), {{"dictionary", resource_at(public_entry("dela-" + language))}});
    return fmt::to_string(
        fmt::join(words_of(made->apply({language, target, target, Span{0, target.size()}}, list)), " "));
  };
  EXPECT_EQ(kept("other_lemmas", "en", "Sought", "seek seeking Seeks sought seeker looked"), "seeker looked");
  EXPECT_EQ(kept("other_lemmas", "es", "tuvo", "tiene tenedor"), "tenedor");
  EXPECT_EQ(kept("other_stems", "en", "used", "using useful usual employed"), "usual employed");
  EXPECT_EQ(kept("other_stems", "pt", "construído", "construção conversa feito"), "feito");
  EXPECT_THAT(error_of([&] { kept("other_stems", "si", "a", "b"); }), HasSubstr("no stemmer for the language 'si'"));
}

}  // namespace
}  // namespace lexgrid::test
