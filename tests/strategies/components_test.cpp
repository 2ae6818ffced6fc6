#include <cmath>

#include <fmt/ranges.h>

#include "strategies/features/word_frequencies.h"
#include "strategies/registries.h"
#include "tests/support/fixtures.h"

namespace lexgrid::test {
namespace {

// Each component's output on one fixture, by version. Where an output must change, raise the component's version:
// results stored under the old one would otherwise be reused.
using Pins = std::map<std::string, std::string>;

Instance instance() {
  return {"en", "A vast hall.", "vast", Span{2, 6}};
}

std::vector<CandidateList> lists_of(const std::vector<std::vector<std::string>>& words) {
  std::vector<CandidateList> lists(words.size());
  for (std::size_t generator = 0; generator < words.size(); ++generator) {
    for (const std::string& word : words[generator]) lists[generator].push_back({word, true, {}, {generator}});
  }
  return lists;
}

template <typename Interface, typename Output>
Pins outputs_of(const Registry<Interface>& registry, const Output& output) {
  const TemporaryFolder folder;
  Pins pins;
  for (const Component<Interface>& component : registry.components) {
    Parameters parameters(component.parameters);
    if (parameters.values().contains("list"))
      parameters.set("list", Resource{"", folder.write("list", "large 9\nBig 5\nbig 5\nhuge 2\n")});
    pins[fmt::format("{} {}", component.name, component.version)] = output(*component.make(parameters));
  }
  return pins;
}

std::string joined(const CandidateList& list) {
  return fmt::to_string(fmt::join(words_of(list), " "));
}

TEST(Components, ContextsKeepTheOutputOfTheirVersion) {
  const auto output = [](const ContextStrategy& context) {
    const Prompt prompt = context.prompt(instance());
    return fmt::format("{}|{}|{}_{}", fmt::join(prompt.context, "+"), fmt::underlying(prompt.joint), prompt.before_slot,
                       prompt.after_slot);
  };
  EXPECT_EQ(outputs_of(contexts(), output), (Pins{{"none 1", "|0|A _ hall."},
                                                  {"copy 1", "A vast hall.|0|A _ hall."},
                                                  {"sentence_pair 1", "A vast hall.|2|A _ hall."}}));
}

TEST(Components, FiltersKeepTheOutputOfTheirVersion) {
  CandidateList list = lists_of({{"Big", "está", "a", "x-ray", "2nd", ",", "බුදු"}}).front();
  list.insert(list.end(), {{"ness", false}, {"##s", false}, {"[UNK]", false}});
  EXPECT_EQ(outputs_of(filters(), [&](const Filter& filter) { return joined(filter.apply(instance(), list)); }),
            (Pins{{"whole_words 1", "Big está a බුදු"},
                  {"none 1", "Big está a x-ray 2nd , බුදු ness ##s [UNK]"},
                  {"cental 1", "big x-ray ness"},
                  {"lowercase 1", "big está a x-ray 2nd , බුදු ness ##s [unk]"}}));
}

TEST(Components, RankersKeepTheOutputOfTheirVersion) {
  const auto lists = lists_of({{"wide", "huge", "large"}, {"grand", "big", "large"}, {"big", "large", "huge"}});
  EXPECT_EQ(outputs_of(rankers(), [&](const Ranker& ranker) { return joined(ranker.rank(instance(), lists)); }),
            (Pins{{"model_order 1", "wide grand big huge large"},
                  {"vote 1", "large huge big wide grand"},
                  {"frequency 1", "big large huge wide grand"}}));
}

TEST(Components, RankersGiveEachWordOfRandomListsOnce) {
  outputs_of(rankers(), [](const Ranker& ranker) {
    Random random(3);
    for (int round = 0; round < 100; ++round) {
      auto lists = lists_of({random.words(8), random.words(8), random.words(8)});
      for (CandidateList& list : lists) list = merge({&list, 1});
      EXPECT_THAT(words_of(ranker.rank(instance(), lists)), testing::UnorderedElementsAreArray(words_of(merge(lists))));
    }
    return "";
  });
}

TEST(WordFrequencies, AreTheSameHoweverTheListWasSaved) {
  const TemporaryFolder folder;
  for (const char* text :
       {"the 3\nhouse 1\n", "\uFEFFWord\tCount\r\nThe\t3\r\n\r\nhouse\t1\t\r\n", "Counts\nthe;3\nhouse;1",
        "\"the\",\"3\"\nhouse,1\n", "the, 3\nhouse, 1\n", "the  0.75\nhouse 2.5e-1\n"}) {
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
  EXPECT_THAT(error_for("the\nhouse\n"), HasSubstr("holds no frequencies"));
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
