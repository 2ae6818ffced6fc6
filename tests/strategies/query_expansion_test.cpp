#include <fmt/ranges.h>

#include "strategies/context/neighbours_file.h"
#include "strategies/registries.h"
#include "tests/support/fixtures.h"
#include "tests/support/workbench.h"

namespace lexgrid::test {
namespace {

class QueryExpansion : public testing::Test {
 protected:
  std::string context_for(const Settings& settings) {
    const auto context = bench.make(contexts().at("query_expansion"), settings);
    context->prepare({&instance, 1});
    return fmt::to_string(fmt::join(context->prompt(instance).context, "+"));
  }

  Workbench bench;
  Instance instance{"en", "A vast hall", "vast", Span{2, 6}};
  // Three tokens and two more copies of the target point along (3, 1, 0), whatever the vectors' lengths.
  Resource vectors = bench.file("v.vec", "vast 2 0 0\nhall 0 9 0\nHuge 1 0 0\nroomy 3 1 0\nwide 2 1 0\nroom 0 1 0\n");
};

TEST_F(QueryExpansion, AsksForTheSentenceWithItsTargetRepeated) {
  EXPECT_EQ(context_for({{"vectors", vectors}, {"words", 3}}), "A vast hall+roomy+wide+huge");
}

TEST_F(QueryExpansion, CanAskForTheTargetAloneAndRepeatTheSentence) {
  EXPECT_EQ(context_for({{"vectors", vectors}, {"words", 2}, {"variant", 1}, {"query", std::string("target")}}),
            "A vast hall+A huge hall+A roomy hall");
}

TEST_F(QueryExpansion, ReadsNoVectorsForNeighboursThatAreCached) {
  const std::string first = context_for({{"vectors", vectors}});
  fs::remove(vectors.path);
  EXPECT_EQ(context_for({{"vectors", vectors}}), first);
  EXPECT_THAT(error_of([&] { context_for({{"vectors", vectors}, {"words", 1}}); }), HasSubstr("v.vec"));
}

TEST_F(QueryExpansion, WarnsOfAnInstanceWithoutNeighbours) {
  EXPECT_EQ(context_for({{"vectors", bench.file("other.vec", "dog 1 0\nhall 1 1\n")}}), "A vast hall");
  EXPECT_THAT(bench.warnings(), ElementsAre(HasSubstr("no neighbours for 1 of 1 instance")));
}

TEST_F(QueryExpansion, FindsACapitalisedTargetAmongLowercaseVectors) {
  instance = {"en", "Vast hall", "Vast", Span{0, 4}};
  EXPECT_EQ(context_for({{"vectors", vectors}, {"words", 1}, {"query", std::string("target")}}), "Vast hall+huge");
}

TEST_F(QueryExpansion, TakesReadyNeighboursHoweverTheyWereSaved) {
  for (const char* text : {"A vast hall\tvast\tHuge\twide\n", "en\tA <head>vast<head> hall \tvast\tHuge\twide\n",
                           "\uFEFFsentence;target;n1;n2\r\n\r\nA vast hall;vast;Huge;wide;\r\n"}) {
    EXPECT_EQ(context_for({{"neighbours", bench.file("n.tsv", text)}}), "A vast hall+huge+wide") << text;
  }
}

TEST_F(QueryExpansion, RefusesReadyNeighboursThatLackOrRepeatAnInstance) {
  const auto error_for = [&](const char* text) {
    return error_of([&] { context_for({{"neighbours", bench.file("n.tsv", text)}}); });
  };
  EXPECT_THAT(error_for("A vast room\tvast\thuge\n"), HasSubstr("has no row for 'vast' in 'A vast hall'"));
  EXPECT_THAT(error_for("A vast hall\tvast\thuge\nA vast hall\tvast\tbig\n"), HasSubstr("n.tsv:2: an earlier row"));
}

}  // namespace
}  // namespace lexgrid::test
