#include "strategies/features/scorers/character_ngrams.h"

#include <cmath>

#include "core/io/text_file.h"
#include "core/text.h"
#include "models/trained_file.h"
#include "tests/support/fixtures.h"
#include "tests/support/workbench.h"

namespace lexgrid::test {
namespace {

using testing::FloatEq;

float logarithm(double value) {
  return static_cast<float>(std::log(value));
}

CharacterNgrams trained(Workbench& bench, const Settings& settings) {
  return CharacterNgrams(TrainedFile::read(bench.train("char_ngrams", settings).path, "char_ngrams").model);
}

TEST(CharacterNgrams, GiveTheProductOfTheSharesOverTheirNumber) {
  // ^añ$ three times and ^a$ once: 15 unigrams, 11 bigrams, 7 trigrams and 3 of four characters.
  const CharacterNgrams ngrams({{"añ", 3.0}, {"a", 1.0}});
  EXPECT_THAT(ngrams.features("Añ"), ElementsAre(FloatEq(logarithm(4.0 * 4 * 3 * 4 / std::pow(15, 4) / 4)),
                                                 FloatEq(logarithm(4.0 * 3 * 3 / std::pow(11, 3) / 3)),
                                                 FloatEq(logarithm(3.0 * 3 / std::pow(7, 2) / 2)), FloatEq(0)));
  EXPECT_THAT(ngrams.features("z"),
              ElementsAre(FloatEq(logarithm(4.0 * 4 / 225 * 1e-3 / 3)), FloatEq(logarithm(1e-10 / 2)),
                          FloatEq(logarithm(1e-5)), FloatEq(logarithm(1e-5))));
}

TEST(CharacterNgrams, AreTheSameFromACorpusAndFromItsFrequencies) {
  Workbench bench;
  const auto counted = trained(bench, {{"frequencies", bench.file("list", "the 3\ncat 1\nwell-fed 2\n")}});
  const auto read =
      trained(bench, {{"corpus", bench.file("text", "\uFEFFThe cat, the well-fed.\r\n\r\n12 THE well-fed")}});
  EXPECT_EQ(read.size(), counted.size());
  for (const char* word : {"the", "that", "fell"}) {
    EXPECT_THAT(read.features(word), testing::Pointwise(FloatEq(), counted.features(word)));
  }
  EXPECT_THAT(error_of([&] { trained(bench, {{"corpus", bench.file("text", "a\ncaf\xE9\n")}}); }),
              HasSubstr("text:2: this is not UTF-8"));
}

TEST(CharacterNgrams, OfWordfreqAreNearThoseOfCentalsCorpora) {
  REQUIRE_PUBLIC_DATA();
  Workbench bench;
  const auto ours = trained(bench, {{"frequencies", resource_at(public_entry("wordfreq-es"))}});
  const auto overlap_with = [&](const char* file) {
    const std::string table = read_text(public_data() / "cental/char-ngrams" / file);
    double shared = 0;
    for (const std::string_view line : split(trim_end(table), '\n')) {
      const auto cells = split(line, '\t');
      shared += std::min(ours.share(to_code_points(cells.front())), parse_number<double>(cells.back()).value_or(0));
    }
    return shared;
  };
  EXPECT_GT(overlap_with("bi_es_rel.csv"), 0.8);
  EXPECT_LT(overlap_with("bi_en_rel.csv"), 0.8);
}

}  // namespace
}  // namespace lexgrid::test
