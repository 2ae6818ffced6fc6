#include "results/store/encoding.h"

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
    const Trace read = decode_trace(encode_trace(trace));
    ASSERT_EQ(read.selected, candidates);
    ASSERT_EQ(read.filters.at(0).edits.size(), candidates.size());
    ASSERT_EQ(encode_trace(read), encode_trace(trace));
  }
}

}  // namespace
}  // namespace lexgrid::test
