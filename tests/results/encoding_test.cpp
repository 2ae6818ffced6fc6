#include "results/store/encoding.h"

#include <numeric>

#include "core/error.h"
#include "core/text.h"
#include "tests/support/helpers.h"

namespace lexgrid::test {
namespace {

TEST(Encoding, AJsonParserReadsBackEveryWordAndScore) {
  Random random(1);
  const std::u32string signs = U"a \"\\\n\t\x01\x7F/é日😀,[]{}";
  for (int round = 0; round < 300; ++round) {
    CandidateList candidates(random.below(4));
    Trace trace{{{"filter", 3}, {"other"}}};
    for (Candidate& candidate : candidates) {
      for (std::size_t length = random.below(4); length > 0; --length)
        candidate.word += to_utf8(signs.substr(random.below(signs.size()), 1));
      candidate.whole_word = random.below(2) == 0;
      for (std::size_t count = random.below(3); count > 0; --count) {
        candidate.scores[std::to_string(count)] =
            std::ldexp(static_cast<double>(random.below(1000)) - 500, static_cast<int>(random.below(160)) - 80);
      }
      trace.filters.front().edits.push_back({1, random.below(1000), candidate.word, "to"});
    }
    trace.selected = candidates;
    ASSERT_EQ(decode_candidates(encode_candidates(candidates)), candidates);
    ASSERT_EQ(decode_words(encode_words(words_of(candidates))), words_of(candidates));
    // The run's words are some of the candidates, in another order.
    trace.ranked.assign(candidates.rbegin(), candidates.rend());
    std::vector<std::string> words = words_of(candidates);
    words.resize(random.below(words.size() + 1));
    const Trace read = decode_trace(encode_trace(trace, words), words);
    ASSERT_EQ(read.selected, candidates);
    ASSERT_EQ(read.ranked, trace.ranked);
    ASSERT_EQ(read.filters.at(0).edits.size(), candidates.size());
    ASSERT_EQ(encode_trace(read, words), encode_trace(trace, words));
  }
}

TEST(Encoding, ATraceRefersToTheRunsWordsAndKeepsItsScoresAsBytes) {
  const std::vector<std::string> words{"big", "large"};
  const Trace trace{.ranked = {{"big", true, {{"points", 1}}}, {"vast", true, {{"points", 0.5}}}},
                    .selected = {{"large", true, {{"points", -2}}}}};
  const EncodedTrace encoded = encode_trace(trace, words);
  EXPECT_EQ(encoded.trace, R"([[],[0,["vast",true,{"points":0.5}]],[],[1]])");
  EXPECT_EQ(encoded.score_names, R"(["points"])");
  EXPECT_EQ(encoded.scores, std::string("\0\0\0\0\0\0\xF0\x3F\0\0\0\0\0\0\0\xC0", 16));
  EXPECT_THAT(error_of([&] { decode_trace(encoded, {}); }), HasSubstr("damaged"));
}

TEST(Encoding, InstancesValuesAreListedOnceUnlessMostDiffer) {
  const EncodedValues few = encode_instance_values(std::vector<double>{0.25, NAN, 0.25, 1});
  EXPECT_EQ(few.by_instance, "[0,1,0,2]");
  EXPECT_EQ(few.distinct_values, "[0.25,null,1]");
  std::vector<double> all(300);
  std::iota(all.begin(), all.end(), 0.5);
  EXPECT_THAT(encode_instance_values(all).by_instance, testing::StartsWith("[0.5,1.5,"));
  EXPECT_EQ(encode_instance_values(all).distinct_values, std::nullopt);
}

}  // namespace
}  // namespace lexgrid::test
